#include "cli/command.h"

extern const quarry_command quarry_studio_command;
extern const quarry_command quarry_statue_command;
extern const quarry_command quarry_export_command;
extern const quarry_command quarry_clean_command;
extern const quarry_command quarry_marble_command;
extern const quarry_command quarry_trace_command;
extern const quarry_command quarry_rock_command;
extern const quarry_command quarry_shatter_command;
extern const quarry_command quarry_meadow_command;
extern const quarry_command quarry_generate_command;
extern const quarry_command quarry_render_command;
extern const quarry_command quarry_view_command;
extern const quarry_command quarry_serve_command;
extern const quarry_command quarry_convert_command;
extern const quarry_command quarry_info_command;

/* In the order of the help. */
const quarry_command *const quarry_commands[] = {
    &quarry_studio_command, &quarry_statue_command,
    &quarry_export_command, &quarry_clean_command,
    &quarry_marble_command, &quarry_trace_command,
    &quarry_rock_command,   &quarry_shatter_command,
    &quarry_meadow_command, &quarry_generate_command,
    &quarry_render_command, &quarry_view_command,
    &quarry_serve_command,  &quarry_convert_command,
    &quarry_info_command,   NULL,
};
