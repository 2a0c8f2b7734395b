file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/engine/gomoku/generate/")

add_library(tengen_engine STATIC ${sources})
target_include_directories(tengen_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tengen_engine PUBLIC m)
