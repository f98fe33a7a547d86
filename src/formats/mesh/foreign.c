/* Files that people bring in place of a mesh, each with its way out. */
#include "formats/mesh/foreign.h"
#include "formats/codecs/image_file.h"
#include "formats/common/bad_file.h"

#include "base/text.h"

#define EXPORT "export it as GLB, for instance from Blender"

/* Known by its first bytes or by its extension; either may be NULL. */
static const struct {
    const char *start, *extension, *what;
} kinds[] = {
    {"Kaydara FBX", ".fbx", "an FBX file; " EXPORT},
    {"; FBX", NULL, "an FBX file; " EXPORT},
    {"BLENDER", ".blend", "a Blender project; open it and use File > Export > glTF 2.0"},
    {"PXR-USDC", ".usdz", "a USD file; " EXPORT},
    {"#usda", ".usd", "a USD file; " EXPORT},
    {NULL, ".dae", "a COLLADA file; " EXPORT},
    {NULL, ".3ds", "a 3DS file; " EXPORT},
    {NULL, ".max", "a 3ds Max project; open it and export it as GLB or OBJ"},
    {NULL, ".3mf", "a 3MF file; export it as STL from a slicer"},
    {"ISO-10303", ".step", "a STEP model; export it as STL from a CAD program"},
    {"DRACO", ".drc", "a bare Draco stream; turn it into a PLY with draco_decoder"},
    {"LASF", ".e57", "a point cloud; make a mesh of it first, for instance in MeshLab"},
    {NULL, ".splat", "a Gaussian splat; export the model as a mesh instead"},
    {"PK\x03\x04", NULL, "a zip archive; unpack it and name the model inside"},
    {"\x1f\x8b", NULL, "a gzip archive; unpack it first"},
};

bool quarry_check_not_foreign(quarry_span file, const char *name, quarry_job *job) {
    for (size_t i = 0; i < QUARRY_COUNT(kinds); i++) {
        if ((kinds[i].start && quarry_span_starts_with(file, kinds[i].start)) ||
            (kinds[i].extension && quarry_ends_with(name, kinds[i].extension)))
            return quarry_fail(job, QUARRY_UNSUPPORTED, "Quarry can't read %s", kinds[i].what);
    }
    if (quarry_image_format_of(file.data, file.size) != QUARRY_IMAGE_UNKNOWN)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "this is a picture, not a mesh; `quarry generate` makes a mesh of one");
    return quarry_check_not_utf16(file, job) && quarry_check_not_stand_in(file, job);
}
