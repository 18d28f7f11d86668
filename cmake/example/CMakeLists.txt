# The SDK's example. From the SDK's folder:
#   cmake -S example -B build      (for the web, put emcmake before it)
#   cmake --build build
cmake_minimum_required(VERSION 3.21)
project(minimal LANGUAGES C)

# Your own project passes -Dforgive_DIR=<the SDK's folder>/lib/cmake/forgive instead.
set(forgive_DIR "${PROJECT_SOURCE_DIR}/../lib/cmake/forgive")

find_package(forgive 0.3 CONFIG REQUIRED)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE forgive::forgive)

# Windows looks for a DLL beside the program.
if(WIN32)
    add_custom_command(TARGET minimal POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy_if_different
                       $<TARGET_FILE:forgive::forgive> $<TARGET_FILE_DIR:minimal>)
endif()

add_executable(minimal_static minimal.c)
target_link_libraries(minimal_static PRIVATE forgive::static)
