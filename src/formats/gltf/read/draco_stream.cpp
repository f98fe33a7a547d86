#include <quarry/job.h>

extern "C" {
#include "formats/gltf/read/draco_stream.h"
}

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <memory>

struct quarry_draco {
    std::unique_ptr<draco::Mesh> mesh;
};

namespace {

// Far beyond any real model: even a plain grid costs more than this.
const uint32_t best_items_per_byte = 10000;

bool fail(quarry_job *job, const char *cause) {
    return quarry_fail(job, QUARRY_BAD_FILE,
                       "a Draco stream is damaged (%s); export or download the file again", cause);
}

// The decoder takes memory for whatever a stream declares, and has no call that reads the counts
// alone. The layout is that of bitstream 2.2, the only one that glTF allows.
bool read_counts(draco::DecoderBuffer buffer, uint32_t *triangles, uint32_t *vertices) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
        header.version_minor != 2)
        return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return false;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
        return draco::DecodeVarint(triangles, &buffer) && draco::DecodeVarint(vertices, &buffer);
    uint8_t traversal = 0;
    return buffer.Decode(&traversal) && draco::DecodeVarint(vertices, &buffer) &&
           draco::DecodeVarint(triangles, &buffer);
}

quarry_draco *decode(draco::DecoderBuffer *buffer, size_t most_triangles, quarry_job *job) {
    // Room for vertices that no triangle uses.
    const size_t spare_vertices = 1 << 16;
    uint32_t triangles = 0;
    uint32_t vertices = 0;
    if (!read_counts(*buffer, &triangles, &vertices)) {
        fail(job, "it is not a mesh of version 2.2");
        return nullptr;
    }
    if (triangles > most_triangles || vertices > 3 * most_triangles + spare_vertices) {
        fail(job, "it declares more than its accessors do");
        return nullptr;
    }
    if (std::max(triangles, vertices) / best_items_per_byte > buffer->remaining_size()) {
        fail(job, "it declares more than it can hold");
        return nullptr;
    }
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(buffer);
    if (!decoded.ok()) {
        fail(job, decoded.status().error_msg());
        return nullptr;
    }
    return new quarry_draco{std::move(decoded).value()};
}

quarry_draco *decode_points(draco::DecoderBuffer *buffer, size_t most_points, quarry_job *job) {
    draco::DecoderBuffer ahead = *buffer;
    draco::DracoHeader header{};
    draco::GeometryMetadata metadata;
    uint32_t count = 0;
    if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok() ||
        header.encoder_type != draco::POINT_CLOUD ||
        ((header.flags & METADATA_FLAG_MASK) &&
         !draco::MetadataDecoder().DecodeGeometryMetadata(&ahead, &metadata)) ||
        !ahead.Decode(&count)) {
        fail(job, "it is not a point cloud");
        return nullptr;
    }
    if (count == 0 || count > most_points ||
        count / best_items_per_byte > buffer->remaining_size()) {
        fail(job, "its number of points is wrong");
        return nullptr;
    }
    auto mesh = std::make_unique<draco::Mesh>();
    draco::PointCloud *points = mesh.get();
    draco::Status status = draco::Decoder().DecodeBufferToGeometry(buffer, points);
    if (status.ok())
        return new quarry_draco{std::move(mesh)};
    fail(job, status.error_msg());
    return nullptr;
}

quarry_draco *decode_with(decltype(decode) read, const uint8_t *data, size_t size, size_t most,
                          quarry_job *job) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        return read(&buffer, most, job);
    } catch (const std::bad_alloc &) {
        quarry_fail_memory(job);
    } catch (const std::exception &error) {
        fail(job, error.what());
    }
    return nullptr;
}

} // namespace

quarry_draco *quarry_draco_decode(const uint8_t *data, size_t size, size_t most_triangles,
                                  quarry_job *job) {
    return decode_with(decode, data, size, most_triangles, job);
}

quarry_draco *quarry_draco_decode_points(const uint8_t *data, size_t size, size_t most_points,
                                         quarry_job *job) {
    return decode_with(decode_points, data, size, most_points, job);
}

void quarry_draco_free(quarry_draco *draco) {
    delete draco;
}

size_t quarry_draco_vertex_count(const quarry_draco *draco) {
    return draco->mesh->num_points();
}

size_t quarry_draco_triangle_count(const quarry_draco *draco) {
    return draco->mesh->num_faces();
}

bool quarry_draco_indices(const quarry_draco *draco, uint32_t *indices, quarry_job *job) {
    for (draco::FaceIndex face(0); face < draco->mesh->num_faces(); ++face) {
        for (draco::PointIndex point : draco->mesh->face(face)) {
            if (point >= draco->mesh->num_points())
                return fail(job, "a triangle uses a vertex that does not exist");
            *indices++ = point.value();
        }
    }
    return true;
}

bool quarry_draco_attribute(const quarry_draco *draco, size_t id, int components, float *values,
                            quarry_job *job) {
    int place = id <= INT32_MAX ? draco->mesh->GetAttributeIdByUniqueId(id) : -1;
    if (place < 0)
        return fail(job, "an attribute is missing");
    draco::PointAttribute *attribute = draco->mesh->attribute(place);
    // The glTF accessor, not the stream, says whether integers are normalised.
    attribute->set_normalized(false);
    int present = std::min<int>(components, attribute->num_components());
    for (draco::PointIndex point(0); point < draco->mesh->num_points(); ++point) {
        bool mapped = attribute->is_mapping_identity() || point < attribute->indices_map_size();
        if (!mapped || attribute->mapped_index(point) >= attribute->size() ||
            !attribute->ConvertValue(attribute->mapped_index(point), present, values))
            return fail(job, "an attribute is incomplete");
        values += components;
    }
    return true;
}
