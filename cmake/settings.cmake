# The language, warnings and floating-point rules that every target of the project is built with.
function(kaname_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic
                                             $<$<BOOL:${KANAME_WERROR}>:-Werror>)
    # The same bits everywhere, even inside a project that turns fast-math on. Without errno, sqrt is one
    # instruction.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# Makes the imported target `kaname_deps::<name>`, or stops and names the Debian package.
function(kaname_require name header package)
  find_path(KANAME_${name}_INCLUDE_DIR ${header})
  find_library(KANAME_${name}_LIBRARY ${name})
  if(NOT KANAME_${name}_INCLUDE_DIR OR NOT KANAME_${name}_LIBRARY)
    message(FATAL_ERROR "${name} was not found. Install it (${package} on Debian and Ubuntu). ${ARGN}")
  endif()
  add_library(kaname_deps::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(kaname_deps::${name} PROPERTIES
    IMPORTED_LOCATION ${KANAME_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${KANAME_${name}_INCLUDE_DIR})
endfunction()
