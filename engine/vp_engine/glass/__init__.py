"""Reading a machine as a player gives it. A machine's pay table is called its glass.

It runs one way: text (`sources`, `structured`, `cells`), then rows (`rows`, `titles`), then the
machines that fit (`fits`, `shorthand`, `machines`).
"""
