"""What each of a build's executables runs."""

import sys

import truststore

from take0.cli.frozen import main

truststore.inject_into_ssl()  # the bundled OpenSSL would look for certificates where the build machine had them
sys.exit(main())
