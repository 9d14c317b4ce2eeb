# How the four libraries are built.
#
# A shared library exports the public API and nothing else. But kaname-media, -io and -app also call internals
# of the libraries below them. So each shared library has a static twin, in which every symbol is hidden, and
# those above it take a private copy of what they need from that. This is sound because the core has no mutable
# globals, never compares the address of a function or a constant, and must be of the same version
# (src/same_core.c).

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(BUILD_SHARED_LIBS AND can_share)
  set(kaname_library_type SHARED)
  set(kaname_static_suffix -static)
else()
  set(kaname_library_type STATIC)
  set(kaname_static_suffix "")
endif()

# So that a user's own shared library can link the static ones.
if(can_share AND NOT EMSCRIPTEN AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(kaname_is_relocatable ON)
else()
  set(kaname_is_relocatable ${CMAKE_POSITION_INDEPENDENT_CODE})
endif()

# Makes a library of every C file in the folders that follow its name.
function(kaname_library target)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  kaname_add_library(${target} ${kaname_library_type} ${sources})
  if(kaname_library_type STREQUAL SHARED)
    # Once the caller has said what the library includes and links.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL kaname_finish_shared ${target})")
  endif()
endfunction()

function(kaname_add_library target type)
  add_library(${target} ${type} ${ARGN})
  kaname_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  if(kaname_is_relocatable OR kaname_library_type STREQUAL SHARED)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

function(kaname_add_twin target)
  set(twin ${target}-static)
  get_target_property(sources ${target} SOURCES)
  kaname_add_library(${twin} STATIC ${sources})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${twin} PROPERTY ${property} ${value})
  endforeach()

  get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(REMOVE_ITEM private ${public})
  list(TRANSFORM public REPLACE "^kaname(-|::)media$" kaname-media-static)
  list(TRANSFORM public REPLACE "^kaname$" kaname-static)
  target_link_libraries(${twin} PUBLIC ${public} PRIVATE ${private})

  # With MSVC the DLL's import library has the plain name.
  if(NOT MSVC)
    set_target_properties(${twin} PROPERTIES OUTPUT_NAME ${target})
  endif()
  if(NOT KANAME_INSTALL)
    set_target_properties(${twin} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_compile_options(${twin} PRIVATE -ffunction-sections -fdata-sections)
  endif()
endfunction()

function(kaname_finish_shared target)
  kaname_add_twin(${target})

  # A definition may gain fields in any minor release.
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    DEFINE_SYMBOL KN_EXPORTING)
  target_compile_definitions(${target} INTERFACE KN_SHARED)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
    # Calls within a library are as direct as in a static one.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
    target_link_options(${target} PRIVATE LINKER:--gc-sections
                                          LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
  if(target STREQUAL kaname)
    return()
  endif()

  # The shared core comes first, so that only what it does not export is copied.
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/same_core.c)
  target_link_libraries(${target} PRIVATE kaname)
  if(NOT target STREQUAL kaname-media)
    target_link_libraries(${target} PRIVATE kaname-media-static)
  endif()
  target_link_libraries(${target} PRIVATE kaname-static)
  # A copied file may also hold functions that have been imported.
  if(MINGW)
    target_link_options(${target} PRIVATE LINKER:--allow-multiple-definition)
  endif()
endfunction()
