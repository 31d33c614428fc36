sensei_folder(base PkgConfig::cjson PkgConfig::zlib m)
