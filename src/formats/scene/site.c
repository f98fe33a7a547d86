#include "formats/scene/site.h"

#include "system/ownership.h"

#include <string.h>

#define PAGE "index.html"

typedef struct {
    const char *name;
    const char *text;
    /* What starts an entity. Text that is shown as HTML source has its entities escaped too. */
    const char *ampersand;
} slot;

static const char *entity_of(char character) {
    switch (character) {
    case '&':
        return "amp;";
    case '<':
        return "lt;";
    case '>':
        return "gt;";
    case '"':
        return "quot;";
    default:
        return NULL;
    }
}

static bool append_escaped(quarry_bytes *page, const slot *filling, quarry_job *job) {
    bool ok = true;
    for (const char *at = filling->text; ok && *at; at++) {
        const char *entity = entity_of(*at);
        ok = entity ? quarry_bytes_print(page, job, "%s%s", filling->ampersand, entity)
                    : quarry_bytes_append(page, at, 1, job);
    }
    return ok;
}

/* In one pass, so that a title which looks like a slot stays as it is. */
static bool fill_page(quarry_bytes *page, quarry_span rest, const quarry_site *site,
                      const char *folder_address, quarry_job *job) {
    const slot slots[] = {
        {"{{title}}", site->title, "&"},
        {"{{lead}}", site->lead, "&"},
        {"{{alt}}", site->alt, "&"},
        {"{{alt_as_code}}", site->alt, "&amp;"},
        {"{{home}}", site->home ? site->home : "", "&"},
        {"{{folder}}", folder_address, "&"},
        {0},
    };
    bool ok = true;
    while (ok && rest.size > 0) {
        const slot *found = slots;
        while (found->name && !quarry_span_starts_with(rest, found->name))
            found++;
        ok = found->name ? append_escaped(page, found, job)
                         : quarry_bytes_append(page, rest.data, 1, job);
        size_t used = found->name ? strlen(found->name) : 1;
        rest = (quarry_span){rest.data + used, rest.size - used};
    }
    return ok;
}

/* The folder's name, as a page beside it must write it in an address. */
static bool address_folder(quarry_bytes *address, const char *folder, quarry_job *job) {
    static const char reserved[] = "\"#%&:<>?\\";
    char *name = quarry_folder_name(folder, job);
    bool ok = name != NULL;
    for (const char *at = name; ok && *at; at++)
        ok = *at > ' ' && !strchr(reserved, *at) && (uint8_t)*at < 0x7f
                 ? quarry_bytes_append(address, at, 1, job)
                 : quarry_bytes_print(address, job, "%%%02X", (uint8_t)*at);
    quarry_free(name);
    return ok && quarry_bytes_append(address, "", 1, job);
}

static bool add_page(quarry_outputs *outputs, const char *folder, quarry_span template,
                     const quarry_site *site, quarry_job *job) {
    quarry_bytes page = {0}, address = {0};
    bool ok = address_folder(&address, folder, job) &&
              fill_page(&page, template, site, (const char *)address.data, job) &&
              quarry_outputs_add_in(outputs, folder, PAGE, page.data, page.size, job);
    quarry_bytes_free(&page);
    quarry_bytes_free(&address);
    return ok;
}

/* The page is there to be made one's own, so it is no reason to leave the scene as it was. */
static bool decide_on_page(bool *keeps, const char *folder, quarry_job *job) {
    char *path = quarry_path_join(folder, PAGE, job);
    quarry_ownership page;
    bool ok = path && quarry_find_owner(&page, path, job);
    *keeps = ok && !job->force && page.owner > QUARRY_FILE_OURS;
    if (*keeps)
        quarry_warn(job, "%s %s, so it was kept; --force replaces it with the generated page", path,
                    page.owner == QUARRY_FILE_EDITED ? "has been edited" : "is not Quarry's");
    quarry_free(path);
    return ok;
}

bool quarry_site_write(const quarry_site *site, const char *folder, quarry_job *job) {
    bool keeps_page;
    if (!decide_on_page(&keeps_page, folder, job))
        return false;
    quarry_outputs outputs = {.set = "site"};
    bool ok = quarry_outputs_add_in(&outputs, folder, "scene.glb", site->scene.data,
                                    site->scene.size, job) &&
              quarry_outputs_add_in(&outputs, folder, "poster.webp", site->poster.data,
                                    site->poster.size, job);
    for (const quarry_site_file *file = site->runtime; ok && file->name; file++) {
        bool is_page = strcmp(file->name, PAGE) == 0;
        if (strcmp(file->kind, site->kind) != 0)
            ok = is_page || quarry_outputs_retire(&outputs, folder, file->name, job);
        else if (!is_page)
            ok = quarry_outputs_add_in(&outputs, folder, file->name, file->bytes.data,
                                       file->bytes.size, job);
        else if (!keeps_page)
            ok = add_page(&outputs, folder, file->bytes, site, job);
    }
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}
