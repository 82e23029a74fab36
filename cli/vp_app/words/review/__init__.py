"""What a review says, as a document that text, HTML and the page each lay out."""
