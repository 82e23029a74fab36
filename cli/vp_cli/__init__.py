"""The front ends of vp: commands, the plain dialogue and the full-screen table."""
