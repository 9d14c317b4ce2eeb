# The program that draws the manual's pictures. scripts/draw-pictures builds and runs it.
cmake_minimum_required(VERSION 3.21)
project(kaname-pictures LANGUAGES C)

set(KANAME_APP ON)
set(KANAME_EXAMPLES ON)
add_subdirectory(../../.. kaname)

add_executable(draw-pictures main.c sheet.c collision.c drawing.c motion.c transforms.c)
kaname_configure(draw-pictures)
target_link_libraries(draw-pictures PRIVATE kaname::app)
