/* Makes a rock for Godot.
 * usage: rock OUT.glb */
#include <quarry/quarry.h>

#include <stdio.h>

int main(int count, char **words) {
    if (count != 2)
        return 2;
    quarry_rock_def def = quarry_default_rock_def();
    def.seed = 7;
    def.preset = QUARRY_PRESET_CRAG;
    quarry_asset_def asset = quarry_default_asset_def();
    asset.engine = QUARRY_ENGINE_GODOT;
    asset.texture = 256;

    quarry_job job = quarry_default_job();
    quarry_rock *rock = quarry_rock_build(&def, &asset, &job);
    if (!rock || !quarry_rock_save(rock, words[1], &job))
        fprintf(stderr, "%s\n", job.message);
    quarry_rock_free(rock);
    return job.status != QUARRY_OK;
}
