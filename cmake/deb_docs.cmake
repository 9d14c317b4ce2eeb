# CPack runs this on the files that it is about to pack. Debian has its own name for the licence, and compresses
# man pages.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
file(RENAME "${share}/doc/kaname/LICENSE" "${share}/doc/kaname/copyright")
if(EXISTS "${share}/man/man1/kaname.1")
  execute_process(COMMAND gzip -9n "${share}/man/man1/kaname.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
