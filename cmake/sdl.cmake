# Makes the target `kaname_deps::sdl`, and sets KANAME_SDL_VERSION to 2 or 3. What links to it has the same
# number as a macro of that name.
set(KANAME_SDL auto CACHE STRING "The version of SDL: 3, 2, or auto for 3 where it is found")
set_property(CACHE KANAME_SDL PROPERTY STRINGS auto 2 3)
if(NOT KANAME_SDL MATCHES "^(auto|2|3)$")
  message(FATAL_ERROR "KANAME_SDL is \"${KANAME_SDL}\". Make it auto, 2 or 3.")
endif()

# A project that builds its own SDL has the target already.
if(NOT KANAME_SDL STREQUAL 2 AND NOT TARGET SDL3::SDL3 AND NOT (KANAME_SDL STREQUAL auto AND TARGET SDL2::SDL2))
  find_package(SDL3 3.2 CONFIG QUIET)
endif()
if(NOT KANAME_SDL STREQUAL 2 AND TARGET SDL3::SDL3)
  set(sdl_version 3)
elseif(KANAME_SDL STREQUAL 3)
  message(FATAL_ERROR "SDL 3.2 or later was not found. Install it (libsdl3-dev on Debian 13 and Ubuntu 25.04), "
                      "or name its folder with -DSDL3_ROOT, or take SDL 2 with -DKANAME_SDL=2.")
else()
  if(NOT TARGET SDL2::SDL2)
    find_package(SDL2 2.24 CONFIG QUIET)
  endif()
  if(NOT TARGET SDL2::SDL2)
    message(FATAL_ERROR "SDL 2.24 or later was not found. Install it (libsdl2-dev on Debian and Ubuntu). "
                        "The rest builds without it: -DKANAME_APP=OFF.")
  endif()
  set(sdl_version 2)
endif()

set(KANAME_SDL_VERSION ${sdl_version} CACHE INTERNAL "The major version of the SDL that was found")
message(STATUS "kaname-app uses SDL ${sdl_version}")
add_library(kaname-sdl INTERFACE)
add_library(kaname_deps::sdl ALIAS kaname-sdl)
target_link_libraries(kaname-sdl INTERFACE SDL${sdl_version}::SDL${sdl_version})
target_compile_definitions(kaname-sdl INTERFACE KANAME_SDL_VERSION=${sdl_version})
