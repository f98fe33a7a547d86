/* The nodes of a glTF as parts of a figure: which are left out, and which are its joints. */
#pragma once

#include "formats/builder/selection.h"
#include "formats/gltf/read/nodes.h"

/* Takes the nodes that the selection leaves out from those shown, and lists the others' names. For
 * a figure, also finds the joints and lowers the arms. If there is a head, `head_shares` then says
 * for each node how far it turns with it, and is for quarry_free; otherwise it is NULL. */
bool quarry_gltf_select(float **head_shares, quarry_gltf_nodes *nodes, const quarry_gltf *gltf,
                        quarry_selection *selection, quarry_job *job);
