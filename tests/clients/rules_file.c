// A rules file through the C API.
#include <forgive.h>

#include "check.h"

#include <string.h>

static const char *rules = "buttons = ['P', 'K']\n"
                           "tags = 'busy'\n"
                           "[defaults]\n"
                           "blocked_by = 'busy'\n"
                           "[actions.kick]\n"
                           "patterns = 'K'\n"
                           "[actions.fireball]\n"
                           "patterns = '236P gap=0.25s'\n"
                           "window = '9f'\n";

static fgv_intents make(void) {
    fgv_intents_config config;
    fgv_intents intents;
    CHECK_OK(fgv_intents_config_init(&config, sizeof config, 60));
    CHECK_OK(fgv_intents_create(&config, &intents));
    return intents;
}

static void a_file_plays_through_reloads(void) {
    const fgv_intents intents = make();
    uint32_t fireball, busy, punch;
    CHECK_OK(fgv_intents_load_rules(intents, rules, strlen(rules)));
    CHECK_OK(fgv_intents_find_action(intents, "fireball", &fireball));
    CHECK_OK(fgv_intents_find_tag(intents, "busy", &busy));
    CHECK_OK(fgv_intents_find_buttons(intents, "P", &punch));
    CHECK(fireball == 1 && busy == 0 && punch == 1);

    // Every platform gives this, as tests/rules_file does in Rust.
    uint64_t checksum;
    CHECK_OK(fgv_intents_get_config_checksum(intents, &checksum));
    CHECK(checksum == UINT64_C(0x9e55d3ba8380b747));

    const uint32_t down[] = {0, FGV_KEY_DOWN, FGV_KEY_DOWN | FGV_KEY_RIGHT, FGV_KEY_RIGHT | punch};
    for (int tick = 0; tick < 4; ++tick) {
        const fgv_sample sample = {.down = down[tick]};
        CHECK_OK(fgv_intents_feed(intents, &sample, tick, NULL));
        CHECK_OK(fgv_intents_load_rules(intents, rules, strlen(rules)));
    }
    CHECK_OK(fgv_intents_try_consume(intents, fireball, 12, NULL));
    CHECK_OK(fgv_intents_destroy(intents));
}

static void look_up_nothing(fgv_status status, const char *message, void *intents) {
    uint32_t action;
    CHECK(status == FGV_ERR_ARGUMENT && strstr(message, "line 2, column 1"));
    CHECK(fgv_intents_find_action(*(fgv_intents *)intents, "x", &action) == FGV_ERR_ARGUMENT);
}

static void a_mistake_outlasts_the_errors_of_its_hook(void) {
    fgv_intents intents = make();
    const char *wrong = "[actions.kick]\nwindw = '9f'";
    char message[272];
    fgv_set_error_hook(look_up_nothing, &intents);
    CHECK(fgv_intents_load_rules(intents, wrong, strlen(wrong)) == FGV_ERR_ARGUMENT);
    fgv_set_error_hook(NULL, NULL);
    fgv_last_error(message, sizeof message);
    CHECK(strcmp(message, "fgv_intents_load_rules: line 2, column 1: there is no key \"windw\"; "
                          "the nearest is \"window\"") == 0);
    CHECK_OK(fgv_intents_destroy(intents));
}

// The web's stack has only 64 KiB.
static void the_deepest_file_fits_the_stack(void) {
    const fgv_intents intents = make();
    char deep[256] = "[a.a.a.a.a.a.a.a]\n";
    for (int level = 0; level < 8; ++level)
        strcat(deep, "a.a.a.a.a.a.a.a={");
    strcat(deep, "}}}}}}}}");
    CHECK(fgv_intents_load_rules(intents, deep, strlen(deep)) == FGV_ERR_ARGUMENT);
    CHECK_OK(fgv_intents_destroy(intents));
}

int main(void) {
    RUN(a_file_plays_through_reloads);
    RUN(a_mistake_outlasts_the_errors_of_its_hook);
    RUN(the_deepest_file_fits_the_stack);
    return 0;
}
