/* The images of the document that is being written. */
#pragma once

#include "formats/document/document.h"

/* Embeds the source's images, without their metadata. WebP becomes PNG or JPEG, which every engine
 * reads, unless that would make it several times as large. An image that can't be read costs a
 * warning and the maps that use it. */
bool quarry_copy_images(quarry_document *document, quarry_job *job);
