"""`python -m vp_cli`."""

from vp_cli.main import main

main()
