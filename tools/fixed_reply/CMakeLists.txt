target_link_libraries(fixed_reply PRIVATE PkgConfig::MICROHTTPD)
