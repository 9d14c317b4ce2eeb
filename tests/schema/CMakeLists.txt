# The target `schema` writes docs/scene.schema.json from the core's tables, which a shared library hides.
add_executable(print_types print_types.c)
kaname_configure(print_types)
target_include_directories(print_types PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(kaname_library_type STREQUAL STATIC)
  target_link_libraries(print_types PRIVATE kaname)
else()
  if(NOT TARGET kaname-static)
    kaname_add_static_variant(kaname)
  endif()
  target_link_libraries(print_types PRIVATE kaname-static)
endif()

add_custom_target(schema
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/write_schema.py $<TARGET_FILE:print_types>
  DEPENDS print_types)
