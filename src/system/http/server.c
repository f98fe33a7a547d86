#include "system/http/server.h"

#include "base/text.h"
#include "system/file.h"
#include "system/http/transport.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
static const char spaces_page[] = "https://huggingface.co/spaces/";
static const char blanks[] = " \t\r\n";

static bool is_hugging_face(const quarry_url *url) {
    return strcmp(url->scheme, "https") == 0 && (strcasecmp(url->host, "huggingface.co") == 0 ||
                                                 quarry_ends_with(url->host, ".huggingface.co") ||
                                                 quarry_ends_with(url->host, ".hf.space"));
}

static bool is_loopback(const char *host) {
    uint8_t address[4];
    if (inet_pton(AF_INET, host, address) == 1)
        return address[0] == 127;
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

/* Owner/My_App.2 runs at owner-my-app-2.hf.space. An owner has no dot, unlike a bare host. */
static bool space_url(char *url, size_t size, const char *name) {
    size_t owner = strspn(name, name_characters);
    if (owner == 0 || name[owner] != '/' || memchr(name, '.', owner))
        return false;
    size_t length = owner + 1 + strspn(name + owner + 1, name_characters);
    const char *rest = name + length;
    char label[128] = "";
    if (length == owner + 1 || length >= sizeof label || rest[strspn(rest, "/")] != '\0')
        return false;
    for (size_t i = 0; i < length; i++)
        label[i] = strchr("/._", name[i]) ? '-' : (char)tolower_l(name[i], quarry_c_locale());
    snprintf(url, size, "https://%s.hf.space", label);
    return true;
}

bool quarry_server_locate(quarry_server *server, const char *name, quarry_job *job) {
    *server = (quarry_server){0};
    char space[QUARRY_URL_SIZE];
    bool is_page = strncmp(name, spaces_page, strlen(spaces_page)) == 0;
    if (space_url(space, sizeof space, is_page ? name + strlen(spaces_page) : name))
        name = space;

    /* The name is not repeated in these messages, as it may hold a password. */
    quarry_url url;
    if (!quarry_url_split(&url, name, true) ||
        (strcmp(url.scheme, "http") != 0 && strcmp(url.scheme, "https") != 0))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--server takes a URL such as http://127.0.0.1:7860, or a Space's "
                           "owner/name");
    if (url.has_login)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--server takes no name or password; put a token in HF_TOKEN and add "
                           "--send-token");

    for (size_t end = strlen(url.path); end > 0 && url.path[end - 1] == '/'; end--)
        url.path[end - 1] = '\0';
    bool is_usual_port = strcmp(url.port, strcmp(url.scheme, "https") == 0 ? "443" : "80") == 0;
    snprintf(server->url, sizeof server->url, "%s://%s%s%s%s", url.scheme, url.host,
             is_usual_port ? "" : ":", is_usual_port ? "" : url.port, url.path);
    server->is_hugging_face = is_hugging_face(&url);
    server->is_local = is_loopback(url.host);
    return true;
}

bool quarry_server_owns(const quarry_server *server, const char *url) {
    quarry_url own, other;
    return quarry_url_split(&own, server->url, false) && quarry_url_split(&other, url, false) &&
           !other.has_login && strcmp(own.scheme, other.scheme) == 0 &&
           strcasecmp(own.host, other.host) == 0 && strcmp(own.port, other.port) == 0;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

bool quarry_cache_home(quarry_bytes *path, quarry_job *job) {
    if (variable("XDG_CACHE_HOME"))
        return quarry_bytes_print(path, job, "%s", variable("XDG_CACHE_HOME"));
    return !variable("HOME") || quarry_bytes_print(path, job, "%s/.cache", variable("HOME"));
}

/* Where `hf auth login` leaves it. */
static bool token_path(quarry_bytes *path, quarry_job *job) {
    if (variable("HF_TOKEN_PATH"))
        return quarry_bytes_print(path, job, "%s", variable("HF_TOKEN_PATH"));
    if (variable("HF_HOME"))
        return quarry_bytes_print(path, job, "%s/token", variable("HF_HOME"));
    return quarry_cache_home(path, job) &&
           (path->size == 0 || quarry_bytes_print(path, job, "/huggingface/token"));
}

/* Only one printable word is taken, so that a token can't add headers to a request. */
static bool take_token(quarry_server *server, const char *text, const char *source,
                       quarry_job *job) {
    text += strspn(text, blanks);
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~')
        length++;
    const char *rest = text + length;
    if (length >= sizeof server->token || rest[strspn(rest, blanks)] != '\0')
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "%s: a token is one word of ASCII; copy it again from Hugging Face",
                           source);
    memcpy(server->token, text, length);
    server->token[length] = '\0';
    return true;
}

static bool read_token_file(quarry_server *server, quarry_job *job) {
    quarry_bytes path = {0}, text = {0};
    bool ok = token_path(&path, job);
    const char *name = (const char *)path.data;
    if (ok && name && quarry_is_file(name))
        ok =
            quarry_file_read(&text, name, (quarry_size_limit){QUARRY_TOKEN_SIZE, "a token"}, job) &&
            (text.size == 0 || take_token(server, (const char *)text.data, name, job));
    quarry_bytes_free(&path);
    quarry_bytes_free(&text);
    return ok;
}

bool quarry_server_find_token(quarry_server *server, bool is_trusted, quarry_job *job) {
    if (!server->is_hugging_face && !is_trusted)
        return true;
    bool ok = variable("HF_TOKEN") ? take_token(server, variable("HF_TOKEN"), "HF_TOKEN", job)
                                   : read_token_file(server, job);
    if (ok && is_trusted && !server->token[0])
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--send-token needs a token: set HF_TOKEN, or run `hf auth login`");
    return ok;
}

/* The length of the HTML tag or control character at `text`, or 0 if it starts with neither. */
static size_t unprintable_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] <= ' ' || bytes[0] == 0x7f)
        return 1;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] <= 0x9f)
        return 2;
    if (text[0] != '<' || !(isalpha_l(bytes[1], quarry_c_locale()) || text[1] == '/'))
        return 0;
    size_t length = 1 + strcspn(text + 1, "<>");
    return text[length] == '>' ? length + 1 : 0;
}

quarry_quote quarry_server_quote(const quarry_server *server, const char *words) {
    static const char hidden[] = "(your token)";
    quarry_quote quote = {0};
    size_t length = 0, token_length = strlen(server->token);
    while (words && *words) {
        bool continues_character = (*words & 0xc0) == 0x80;
        size_t room = sizeof quote.text - length;
        if (room <= (continues_character ? 1 : 2 * sizeof hidden))
            break;
        size_t skipped = unprintable_length(words);
        if (token_length > 0 && strncmp(words, server->token, token_length) == 0) {
            memcpy(quote.text + length, hidden, sizeof hidden);
            length += sizeof hidden - 1;
            words += token_length;
        } else if (skipped > 0) {
            if (length > 0 && quote.text[length - 1] != ' ')
                quote.text[length++] = ' ';
            words += skipped;
        } else {
            quote.text[length++] = *words++;
        }
    }
    if (length > 0 && quote.text[length - 1] == ' ')
        quote.text[length - 1] = '\0';
    return quote;
}
