kaname_require(cmocka cmocka.h libcmocka-dev)
kaname_require(cglm cglm/cglm.h libcglm-dev)
find_package(Threads REQUIRED)
enable_language(CXX)
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF) # C programs are linked as C, with its flags, despite kaname-io.

# Debian's modules are for Debian's Python, which need not be the first on the path.
if(NOT DEFINED Python3_EXECUTABLE)
  execute_process(COMMAND /usr/bin/python3 -c "import PIL, jsonschema" RESULT_VARIABLE status ERROR_QUIET)
  if(status EQUAL 0)
    set(Python3_EXECUTABLE /usr/bin/python3)
  endif()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(kaname-test-support STATIC ${support_sources})
kaname_configure(kaname-test-support)
target_include_directories(kaname-test-support PUBLIC support)
target_compile_definitions(kaname-test-support PUBLIC _POSIX_C_SOURCE=200809L
  KN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(kaname-test-support PUBLIC kaname::kaname kaname::io kaname_deps::cmocka
  kaname_deps::cglm kaname_deps::jansson Threads::Threads)

# Builds a program, and sets `name` to its name.
macro(kaname_test_program source library)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  kaname_configure(${name})
  target_link_libraries(${name} PRIVATE ${library})
endmacro()

if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*address")
  add_library(keep-loaded MODULE leaks/keep_loaded.c)
  target_compile_options(keep-loaded PRIVATE -fno-sanitize=all)
  target_link_options(keep-loaded PRIVATE -fno-sanitize=all)
  # The sanitizers' usual exit status is 1, which a test of an error would take for the right answer. Their guess at
  # the bounds of a library's thread-local storage is sometimes wrong, and then the search for leaks crashes.
  set(sanitizer_environment LD_PRELOAD=$<TARGET_FILE:keep-loaded>
    ASAN_OPTIONS=exitcode=86:verify_asan_link_order=0:intercept_tls_get_addr=0 UBSAN_OPTIONS=exitcode=86
    "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks/suppressions.txt'")
else()
  add_library(keep-loaded OBJECT leaks/keep_loaded.c) # So that the lint sees it.
endif()
kaname_configure(keep-loaded)

# kaname_add_test(NAME [LABELS label...] [ENVIRONMENT NAME=value...] COMMAND word...)
function(kaname_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;ENVIRONMENT;COMMAND")
  list(APPEND test_ENVIRONMENT ${sanitizer_environment})
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" ENVIRONMENT "${test_ENVIRONMENT}")
endfunction()

# Each test_*.c is one program, and each test_*.py one unittest module.
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
file(GLOB app_programs CONFIGURE_DEPENDS test_app*.c test_render*.c)
list(REMOVE_ITEM programs ${app_programs})
if(KANAME_APP)
  add_subdirectory(app)
endif()
if(TARGET game-shell)
  add_subdirectory(games)
endif()
foreach(source ${programs})
  kaname_test_program(${source} kaname-test-support)
  kaname_add_test(${name} COMMAND ${name})
endforeach()

target_link_libraries(test_gltf_compression PRIVATE kaname_deps::meshoptimizer)

# Tests of several files have a folder each.
file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "^(app|games)/")
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

kaname_test_program(tools/compare_pictures.c kaname::io)

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
list(FILTER modules EXCLUDE REGEX "/test_window.py$")
foreach(source ${modules})
  cmake_path(GET source STEM name)
  kaname_add_test(${name} LABELS script COMMAND Python3::Interpreter -B ${source} --verbose ENVIRONMENT
    "KANAME=$<TARGET_FILE:kaname-cli>" "KANAME_BUILD_DIR=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}"
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}")
endforeach()
