# The API as data, for the misuse test and the fuzzer of calls. `kaname-api-core` describes the core's headers,
# and `kaname-api-all` every header.
add_library(kaname-api STATIC call.c core_examples.c examples.c stage.c)
kaname_configure(kaname-api)
target_include_directories(kaname-api PUBLIC .)
target_compile_definitions(kaname-api PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(kaname-api PUBLIC kaname::kaname)
if(KANAME_FUZZ)
  # libFuzzer is to be guided by the library's branches, not by these.
  target_compile_options(kaname-api PUBLIC -fno-sanitize=fuzzer-no-link)
endif()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/kaname/*.h)
foreach(part core all)
  add_custom_command(OUTPUT ${part}.c
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
            ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/describe.py ${part} ${part}.c
    DEPENDS describe.py ${PROJECT_SOURCE_DIR}/tools/headers.py ${headers})
  add_library(kaname-api-${part} OBJECT ${part}.c)
  kaname_configure(kaname-api-${part})
  target_compile_options(kaname-api-${part} PRIVATE -O0)
  target_link_libraries(kaname-api-${part} PUBLIC kaname-api)
endforeach()
