import sys

from pycore.cli import main

sys.exit(main())
