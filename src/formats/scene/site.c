#include "formats/scene/site.h"

#include <string.h>

#define PAGE "index.html"

/* Every generated page has this attribute. */
#define PAGE_MARK "data-quarry-page"

enum {
    LONGEST_PAGE = 16 << 20
};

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
                      quarry_job *job) {
    const slot slots[] = {
        {"{{title}}", site->title, "&"},
        {"{{lead}}", site->lead, "&"},
        {"{{alt}}", site->alt, "&"},
        {"{{alt_as_code}}", site->alt, "&amp;"},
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

static bool add_page(quarry_outputs *outputs, const char *folder, quarry_span template,
                     const quarry_site *site, quarry_job *job) {
    quarry_bytes page = {0};
    bool ok = fill_page(&page, template, site, job) &&
              quarry_outputs_add_in(outputs, folder, PAGE, page.data, page.size, job);
    quarry_bytes_free(&page);
    return ok;
}

/* Somebody's own front page is too easily lost to `-o .`, so one that can't be read is kept too. */
static bool find_another_page(bool *found, const char *folder, quarry_job *job) {
    char *path = quarry_path_join(folder, PAGE, job);
    if (!path)
        return false;
    quarry_job reading = quarry_default_job();
    quarry_bytes page = {0};
    *found = quarry_is_file(path) && !(quarry_file_read(&page, path, LONGEST_PAGE, &reading) &&
                                       memmem(page.data, page.size, PAGE_MARK, strlen(PAGE_MARK)));
    quarry_bytes_free(&page);
    quarry_free(path);
    return reading.status != QUARRY_NO_MEMORY || quarry_fail_memory(job);
}

bool quarry_site_write(const quarry_site *site, const char *folder, quarry_job *job) {
    bool keeps_page;
    if (!find_another_page(&keeps_page, folder, job))
        return false;
    quarry_outputs outputs = {0};
    bool ok = quarry_outputs_add_in(&outputs, folder, "scene.glb", site->scene.data,
                                    site->scene.size, job) &&
              quarry_outputs_add_in(&outputs, folder, "poster.webp", site->poster.data,
                                    site->poster.size, job);
    for (const quarry_site_file *file = site->runtime; ok && file->name; file++) {
        if (strcmp(file->kind, site->kind) != 0)
            continue;
        if (strcmp(file->name, PAGE) != 0)
            ok = quarry_outputs_add_in(&outputs, folder, file->name, file->bytes.data,
                                       file->bytes.size, job);
        else if (!keeps_page)
            ok = add_page(&outputs, folder, file->bytes, site, job);
    }
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    if (ok && keeps_page)
        quarry_warn(job,
                    "%s already has an " PAGE " that Quarry did not write, so it was kept; "
                    "remove it to get the generated page",
                    folder);
    return ok;
}
