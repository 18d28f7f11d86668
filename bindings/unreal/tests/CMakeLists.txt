# Compiles the plugins and the game's module against the doubles, as for the editor.
# `cargo xtask test unreal` runs it on Windows, with PROJECT set to the unpacked project.
cmake_minimum_required(VERSION 3.25)
project(ForgiveUnreal CXX)

set(CMAKE_CXX_STANDARD 20)
set(engine Core CoreUObject InputCore GameplayTags Engine EnhancedInput GameplayTasks GameplayAbilities)
set(own Plugins/Forgive/Source/Forgive Plugins/ForgiveAbilities/Source/ForgiveAbilities Source/Game)

add_compile_definitions(WITH_EDITOR=1 WITH_DEV_AUTOMATION_TESTS=1 _USE_MATH_DEFINES)
if(MSVC)
    # As in the engine, shadowing and undefined macros are errors. Unused parameters and exported
    # classes with members that are not exported are allowed.
    add_compile_options(/W4 /WX /we4456 /we4458 /we4459 /we4668 /wd4100 /wd4251 /wd4275
        /permissive- /Zc:preprocessor /GR- /utf-8 /external:anglebrackets /external:W0)
endif()

include_directories("${PROJECT}/Generated")
foreach(module ${engine})
    include_directories(SYSTEM engine/${module})
    string(TOUPPER ${module} name)
    list(APPEND imports ${name}_API=DLLIMPORT)
endforeach()

foreach(folder ${own})
    cmake_path(GET folder FILENAME module)
    string(TOUPPER ${module} name)
    file(GLOB_RECURSE sources "${PROJECT}/${folder}/*.cpp")
    list(APPEND public "${PROJECT}/${folder}/Public")
    add_library(${module} OBJECT ${sources})
    target_include_directories(${module} PRIVATE ${public} "${PROJECT}/${folder}/Private")
    target_compile_definitions(${module} PRIVATE ${imports} ${name}_API=DLLEXPORT)
    list(APPEND imports ${name}_API=DLLIMPORT)
endforeach()
