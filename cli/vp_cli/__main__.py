"""`python -m vp_cli`."""

from vp_cli.main import main

if __name__ == "__main__":  # The workers of `vp serve` import this module again.
    main()
