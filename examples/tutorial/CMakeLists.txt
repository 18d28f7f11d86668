cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

set(BUILD_SHARED_LIBS OFF)
add_subdirectory(../.. forgive) # the path of your copy of forgive

add_executable(first_jump first_jump.cpp)
target_compile_features(first_jump PRIVATE cxx_std_17)
target_link_libraries(first_jump PRIVATE forgive::forgive)

add_executable(first_combo first_combo.cpp)
target_compile_features(first_combo PRIVATE cxx_std_17)
target_link_libraries(first_combo PRIVATE forgive::forgive)
