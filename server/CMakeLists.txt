find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/server/main\\.c$")

# Everything but main, so that tests and tools can link it.
add_library(tengen_server STATIC ${sources})
target_compile_definitions(tengen_server PUBLIC _GNU_SOURCE TENGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(tengen_server PUBLIC $<TARGET_NAME_IF_EXISTS:tengen_api> tengen_engine
                                           PkgConfig::MICROHTTPD Threads::Threads)

add_executable(tengen main.c)
target_link_libraries(tengen PRIVATE tengen_server)
set_target_properties(tengen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
install(TARGETS tengen)
