# One Debian package of all that is installed. The preset `deb` builds it.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The kaname authors")
set(CPACK_PACKAGE_DESCRIPTION "Entities and components in one 2D and 3D tree, pivots that stay where you put
them, and collisions that arrive as events. This package has the libraries,
their headers and the kaname command.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_docs.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps adds what the binaries load. These are what the static libraries and the pkg-config files name.
set(depends libc6-dev)
if(TARGET kaname-media)
  list(APPEND depends libfreetype-dev libharfbuzz-dev libpng-dev libjpeg-dev)
endif()
if(KANAME_IO)
  list(APPEND depends libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev libpcre2-dev
                      libmeshoptimizer-dev libdraco-dev libstdc++-dev)
endif()
if(KANAME_APP)
  list(APPEND depends libsdl${KANAME_SDL_VERSION}-dev libvorbis-dev libogg-dev)
  # SDL loads these when it opens a window.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgles2, libgl1-mesa-dri")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
