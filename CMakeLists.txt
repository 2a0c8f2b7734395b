cmake_minimum_required(VERSION 3.25)
project(tengen VERSION 0.1.0 LANGUAGES C DESCRIPTION "Game analysis over HTTP")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wconversion)

add_subdirectory(engine)
add_subdirectory(server)
