# Builds forgive with cargo, for FetchContent, add_subdirectory and `cmake --install`.
# It lays out an SDK in the build folder and imports that, so the targets match a prebuilt SDK's.
cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(forgive VERSION ${version} LANGUAGES C)

include(cmake/rust.cmake)
set(FORGIVE_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo keeps its build files")
set(built "${FORGIVE_CARGO_DIR}/${rust_target}/release")
set(sdk "${PROJECT_BINARY_DIR}/sdk")

# The shared library has the release in its name, so that a program built on another never loads it.
set(shared_name forgive_${PROJECT_VERSION_MAJOR}_${PROJECT_VERSION_MINOR})
set(link_name forgive)
set(import_file "")
set(shared_file "lib/lib${shared_name}${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(static_file lib/libforgive.a)
if(rust_target MATCHES "windows-msvc")
    set(link_name forgive.dll)
    set(import_file lib/forgive.dll.lib)
    set(shared_file bin/${shared_name}.dll)
    set(static_file lib/forgive.lib)
    set(write_import "${CMAKE_AR}" /nologo /machine:${CMAKE_C_COMPILER_ARCHITECTURE_ID}
                     /def:forgive.def "/out:${sdk}/${import_file}")
elseif(WIN32)
    set(import_file lib/libforgive.dll.a)
    set(shared_file bin/${shared_name}.dll)
    set(write_import "${CMAKE_DLLTOOL}" -d forgive.def -l "${sdk}/${import_file}")
elseif(APPLE)
    set(link_name ${shared_name})
else()
    # A linker script serves -lforgive. A symbolic link would let an older program load it.
    file(WRITE "${sdk}/lib/libforgive.so" "INPUT(lib${shared_name}.so)\n")
endif()

# Cargo's own import library would name the DLL without its release.
if(import_file)
    file(STRINGS include/forgive.h exports REGEX "^[a-z].*[ *]fgv_[a-z_]+\\(")
    string(REGEX MATCHALL "fgv_[a-z_]+\\(" exports "${exports}")
    string(REPLACE "(" "\n" exports ${exports})
    file(WRITE "${PROJECT_BINARY_DIR}/forgive.def" "LIBRARY ${shared_name}.dll\nEXPORTS\n${exports}")
endif()

set(cargo_files "")
set(sdk_files "")
foreach(file ${shared_file} ${import_file} ${static_file})
    cmake_path(GET file FILENAME name)
    string(REPLACE ${shared_name} forgive name ${name})
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY "${sdk}/${folder}")
    set(steps COMMAND "${CMAKE_COMMAND}" -E copy "${built}/${name}" "${sdk}/${file}")
    if(file STREQUAL import_file)
        set(steps COMMAND ${write_import})
    elseif(file STREQUAL static_file AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        # Only our symbols stay global, so that the library links beside other Rust libraries.
        # After LTO they are all in one object, which any one of them pulls in.
        set(steps
            COMMAND "${CMAKE_LINKER}" -r -u fgv_version "${built}/${name}" -o forgive.o
            COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=fgv_* --strip-debug
                    -R .group -R .llvmbc -R .llvmcmd forgive.o
            COMMAND "${CMAKE_AR}" rcs "${sdk}/${file}" forgive.o)
    endif()
    add_custom_command(OUTPUT "${sdk}/${file}" ${steps} DEPENDS "${built}/${name}" VERBATIM)
    list(APPEND cargo_files "${built}/${name}")
    list(APPEND sdk_files "${sdk}/${file}")
endforeach()

# This runs on every build: cargo knows best whether anything changed.
add_custom_target(forgive_cargo
    COMMAND "${CMAKE_COMMAND}" -E env CARGO_PROFILE_RELEASE_LTO=fat ${rust_environment}
            "${FORGIVE_CARGO}" rustc --locked --release --lib --crate-type cdylib,staticlib
            --target ${rust_target} --target-dir "${FORGIVE_CARGO_DIR}"
    BYPRODUCTS ${cargo_files}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_custom_target(forgive_libraries ALL DEPENDS ${sdk_files})
add_dependencies(forgive_libraries forgive_cargo)

include(cmake/package.cmake)
# A project that adds this one has the static library whatever BUILD_SHARED_LIBS says.
write_package("${sdk}" include lib bin TRUE)
foreach(header forgive.h forgive.hpp)
    configure_file(include/${header} "${sdk}/include/${header}" COPYONLY)
endforeach()
include("${sdk}/lib/cmake/forgive/forgive-config.cmake")
foreach(target forgive::forgive forgive::static)
    set_target_properties(${target} PROPERTIES IMPORTED_GLOBAL TRUE)
    add_dependencies(${target} forgive_libraries)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    install_package()
endif()
