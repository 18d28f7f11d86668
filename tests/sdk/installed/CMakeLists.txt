cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(forgive CONFIG REQUIRED)

add_executable(minimal ../../../examples/minimal.c)
target_link_libraries(minimal PRIVATE forgive::forgive)
add_custom_command(TARGET minimal POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy_if_different
                   $<TARGET_FILE:forgive::forgive> $<TARGET_FILE_DIR:minimal>)
