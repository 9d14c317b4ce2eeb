# How the four libraries are built.
#
# A shared library exports its public functions, and those of the loader interface (KN_LOADER_API), which the
# libraries above it and the command call. The loader interface may change in any release, so it is exported under
# names that carry the exact version, and the dynamic linker refuses a mismatched set.

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(BUILD_SHARED_LIBS AND can_share)
  set(kaname_library_type SHARED)
else()
  set(kaname_library_type STATIC)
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
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
      kaname_add_version_script(${target} ${ARGN})
    endif()
    # Once the caller has said what the library includes and links.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL kaname_finish_shared ${target})")
  endif()
endfunction()

function(kaname_add_library target type)
  add_library(${target} ${type} ${ARGN})
  kaname_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                                             CXX_STANDARD 17 LINKER_LANGUAGE C)
  if(kaname_is_relocatable OR kaname_library_type STREQUAL SHARED)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# The same library as an archive, to be installed beside the shared one.
function(kaname_add_static_variant target)
  set(variant ${target}-static)
  get_target_property(sources ${target} SOURCES)
  kaname_add_library(${variant} STATIC ${sources})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${variant} PROPERTY ${property} ${value})
  endforeach()

  get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(REMOVE_ITEM private ${public})
  list(TRANSFORM public REPLACE "^kaname(-|::)media$" kaname-media-static)
  list(TRANSFORM public REPLACE "^kaname$" kaname-static)
  target_link_libraries(${variant} PUBLIC ${public} PRIVATE ${private})

  # With MSVC the DLL's import library has the plain name.
  if(NOT MSVC)
    set_target_properties(${variant} PROPERTIES OUTPUT_NAME ${target})
  endif()
endfunction()

# Lists the loader interface, as the headers in the folders that follow the target declare it, for the ELF linker.
function(kaname_add_version_script target)
  list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE headers ${patterns})
  set(loader_functions "")
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nKN_LOADER_API [^;]*" declarations "${text}")
    foreach(declaration ${declarations})
      string(REGEX MATCH "(kn_[a-z0-9_]+)\\(" call "${declaration}")
      string(APPEND loader_functions "\n    ${CMAKE_MATCH_1};")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    endforeach()
  endforeach()

  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/exports.map.in ${script} @ONLY)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

# Lets a target that is installed in `folder` find the shared libraries, wherever the prefix is moved to.
function(kaname_find_libraries_from target folder)
  if(kaname_library_type STREQUAL SHARED)
    file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${way})
  endif()
endfunction()

function(kaname_finish_shared target)
  if(KANAME_INSTALL)
    kaname_add_static_variant(${target})
  endif()

  # A definition may gain fields in any minor release.
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    DEFINE_SYMBOL KN_EXPORTING)
  target_compile_definitions(${target} INTERFACE KN_SHARED)
  kaname_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # Calls within a library are as direct as in a static one.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  elseif(target STREQUAL kaname)
    # Windows and macOS have no symbol versions, so the version goes into the name of a function that every other
    # library and the command import.
    string(MAKE_C_IDENTIFIER kn_report_file_error_${PROJECT_VERSION} versioned)
    target_compile_definitions(kaname PUBLIC $<BUILD_INTERFACE:kn_report_file_error=${versioned}>)
  endif()
endfunction()
