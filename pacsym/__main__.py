"""`python -m pacsym` is the `pacsym` command."""

import sys

from pacsym.cli import main

if __name__ == "__main__":
    sys.exit(main())
