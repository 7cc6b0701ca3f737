"""`python -m kolvir` is the `kolvir` command."""

from kolvir.cli import main

raise SystemExit(main())
