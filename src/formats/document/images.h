/* The images of the document that is being written. */
#pragma once

#include "formats/document/document.h"

/* Fails if `encoded`, which is that image's, is in a format that Quarry can't decode. */
bool quarry_check_image_format(const json_t *image, const quarry_bytes *encoded, quarry_job *job);

/* Embeds the source's images, without their metadata. WebP becomes PNG or JPEG, which every engine
 * reads, unless that would make it several times as large. An image that can't be read costs a
 * warning and the maps that use it. */
bool quarry_copy_images(quarry_document *document, quarry_job *job);
