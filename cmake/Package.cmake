# `cpack` in the build directory makes tengen_<version>_<architecture>.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tengen project")
set(CPACK_PACKAGE_DESCRIPTION
    "An HTTP/JSON service, a web board and a command line that analyse gomoku,
Go, Othello and seven other board games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
