# The makers' libraries, compiled to WebAssembly from the Debian sources in SOURCES/PACKAGE.
# web/build/libraries.mjs fetches those and runs this. The libraries' own build files are not used:
# their probes take longer under Emscripten than the compiling does.
cmake_minimum_required(VERSION 3.21)
project(quarry_libraries C CXX)
include(../flags.cmake)
# Browsers download all of this, so only the codecs' inner loops are compiled for speed.
add_compile_options(-w -Os -DNDEBUG)
set(CMAKE_CXX_STANDARD 17)
set(generated ${PROJECT_BINARY_DIR}/include)
include_directories(${generated} ${SOURCES}/zlib)

# library(NAME PACKAGE FILES pattern... [EXCEPT regex] [INCLUDES folder...] [DEFINES name...]
#         [HEADERS pattern... [INTO folder]] [PKG_CONFIG name...] [NEEDS library...])
function(library name package)
  cmake_parse_arguments(arg "" "EXCEPT;INTO" "FILES;INCLUDES;DEFINES;HEADERS;PKG_CONFIG;NEEDS" ${ARGN})
  foreach(list FILES INCLUDES HEADERS)
    list(TRANSFORM arg_${list} PREPEND ${SOURCES}/${package}/)
  endforeach()
  file(GLOB files RELATIVE ${SOURCES} ${arg_FILES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  list(TRANSFORM files PREPEND ${SOURCES}/)
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDES} ${CMAKE_CURRENT_SOURCE_DIR}/${package})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})

  file(GLOB headers ${arg_HEADERS})
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${headers} DESTINATION include/${arg_INTO})
  install(FILES ${SOURCES}/${package}/debian/copyright DESTINATION licences RENAME ${package}.txt)
  list(TRANSFORM arg_NEEDS PREPEND " -l")
  string(JOIN "" needs ${arg_NEEDS})
  foreach(module ${arg_PKG_CONFIG})
    file(WRITE ${PROJECT_BINARY_DIR}/pkgconfig/${module}.pc
         "Name: ${module}\nDescription: ${module}\nVersion: 0\n"
         "Cflags: -I\${pcfiledir}/../../include\nLibs: -L\${pcfiledir}/.. -l${name}${needs}\n")
  endforeach()
endfunction()

# Takes a header that the library's own build would generate from its installed -dev package.
function(installed_header name)
  file(GLOB found /usr/include/${name} /usr/include/*-linux-*/${name})
  list(GET found 0 path)
  file(READ ${path} text)
  string(REGEX REPLACE "#define WITH_SIMD[^\n]*" "" text "${text}")
  file(CONFIGURE OUTPUT ${generated}/${name} CONTENT "${text}" @ONLY)
endfunction()

foreach(header jansson_config.h jconfig.h pnglibconf.h zipconf.h)
  installed_header(${header})
endforeach()

library(z zlib FILES *.c EXCEPT "/(gz|infback)" HEADERS zlib.h zconf.h PKG_CONFIG zlib)
library(b64 libb64 FILES src/*.c INCLUDES include HEADERS include/b64/c*.h INTO b64)
library(png libpng1.6 FILES png*.c EXCEPT pngtest HEADERS png.h pngconf.h PKG_CONFIG libpng NEEDS z)
library(qhull_r qhull FILES src/libqhull_r/*.c EXCEPT rbox INCLUDES src/libqhull_r
        HEADERS src/libqhull_r/*.h INTO libqhull_r PKG_CONFIG qhull_r)
library(meshoptimizer meshoptimizer FILES src/*.cpp HEADERS src/meshoptimizer.h)

# Quarry only compares file names with it, which takes a third of its tables. Its source includes
# those that lie beside it, so a copy is compiled.
library(utf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h INCLUDES . PKG_CONFIG libutf8proc)
configure_file(${SOURCES}/utf8proc/utf8proc.c utf8proc.c COPYONLY)
execute_process(COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/utf8proc/trim.mjs
                        ${SOURCES}/utf8proc/utf8proc_data.c ${PROJECT_BINARY_DIR}/utf8proc_data.c
                COMMAND_ERROR_IS_FATAL ANY)
set_property(TARGET utf8proc PROPERTY SOURCES ${PROJECT_BINARY_DIR}/utf8proc.c)

library(jansson jansson FILES src/*.c EXCEPT dtoa HEADERS src/jansson.h PKG_CONFIG jansson
        DEFINES HAVE_CONFIG_H)

library(popt popt FILES src/popt*.c INCLUDES src HEADERS src/popt.h PKG_CONFIG popt
        DEFINES _GNU_SOURCE HAVE_STDALIGN_H HAVE_STRERROR HAVE_STPCPY HAVE_VASPRINTF
                PACKAGE="popt" POPT_SYSCONFDIR="/etc")

library(amd suitesparse FILES AMD/Source/amd_*.c SuiteSparse_config/SuiteSparse_config.c
        EXCEPT "amd_l[0-9_]" INCLUDES AMD/Include SuiteSparse_config DEFINES DINT NTIMER
        HEADERS AMD/Include/amd.h SuiteSparse_config/SuiteSparse_config.h)

library(jpeg libjpeg-turbo FILES j*.c INCLUDES .
        EXCEPT "(ext|565|jstdhuff|-tj|jpegtran|test|jctrans|jdtrans)\\.c$"
        HEADERS jpeglib.h jmorecfg.h jerror.h PKG_CONFIG libjpeg)

library(webp libwebp FILES src/*/*.c sharpyuv/*.c EXCEPT "_(mips|msa|neon)" INCLUDES .
        DEFINES WEBP_DISABLE_STATS WEBP_REDUCE_CSP
        HEADERS src/webp/*.h INTO webp PKG_CONFIG libwebp libwebpdemux libwebpmux)

library(zip libzip FILES lib/zip_*.c INCLUDES lib HEADERS lib/zip.h PKG_CONFIG libzip NEEDS z
        EXCEPT "crypto_|winzip|win32|uwp|bzip2|_xz|zstd")
# Only the messages of errors are generated. Older releases hold the script inside their build file.
file(STRINGS ${SOURCES}/libzip/lib/zip.h errors REGEX "^#define ZIP_ER_")
if(EXISTS ${SOURCES}/libzip/cmake/GenerateZipErrorStrings.cmake)
  execute_process(COMMAND ${CMAKE_COMMAND} -DPROJECT_SOURCE_DIR=${SOURCES}/libzip
                          -P ${SOURCES}/libzip/cmake/GenerateZipErrorStrings.cmake
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
else()
  list(TRANSFORM errors REPLACE ".*/\\* ([NSZ]) (.*) \\*/" "\"\\2\"," OUTPUT_VARIABLE sentences)
  list(TRANSFORM errors REPLACE ".*/\\* ([NSZ]) .*" "\\1," OUTPUT_VARIABLE kinds)
  string(JOIN "" sentences ${sentences})
  string(JOIN "" kinds ${kinds})
  configure_file(libzip/zip_err_str.c.in zip_err_str.c @ONLY)
endif()
target_sources(zip PRIVATE ${PROJECT_BINARY_DIR}/zip_err_str.c)

# The decoder alone, in a few large units, since its templates take long to parse.
set(folders attributes compression compression/* compression/point_cloud/* core mesh metadata
            point_cloud)
list(TRANSFORM folders REPLACE ".+" "src/draco/\\0/*.cc")
library(draco draco FILES ${folders} INCLUDES src
        EXCEPT "test|encod|builder|mesh_(are|clean|connected|features|split|strip|utils)")
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
install(DIRECTORY ${SOURCES}/draco/src/draco draco/draco DESTINATION include
        FILES_MATCHING PATTERN *.h)

target_compile_options(qhull_r PRIVATE -Oz -includesettings.h)
target_compile_options(jpeg PRIVATE -includesettings.h)
target_compile_options(z PRIVATE -O2)
file(GLOB inner_loops ${SOURCES}/libwebp/src/dsp/enc.c ${SOURCES}/libwebp/src/dsp/lossless_enc.c)
set_property(SOURCE ${inner_loops} PROPERTY COMPILE_OPTIONS -O2)

install(DIRECTORY ${generated}/ /usr/include/fast_float DESTINATION include)
install(FILES /usr/share/doc/libfast-float-dev/copyright DESTINATION licences
        RENAME fast-float.txt OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/pkgconfig DESTINATION lib)
install(DIRECTORY packages/ DESTINATION lib/cmake)
