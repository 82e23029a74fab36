"""Sound effects and music, all synthesised.

Full screen talks to a `Speaker`, and a child process makes the sound. Audio libraries write their
complaints to descriptor 2, where Textual draws, and a child has descriptors of its own. It also has
its own interpreter lock, so keys never wait for sound, nor sound for a redraw.
"""
