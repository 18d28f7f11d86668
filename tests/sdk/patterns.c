// An intent buffer with a pattern and no rules file, which should leave the parser out.
#include <forgive.h>

int main(void) {
    fgv_intents_config config;
    fgv_intents intents;
    fgv_intent intent;
    fgv_intents_config_init(&config, sizeof config, 60);
    fgv_intents_create(&config, &intents);
    fgv_intents_bind(intents, 0, "#0", NULL);
    fgv_intents_feed(intents, &(fgv_sample){.pressed = 1}, 0, NULL);
    return fgv_intents_try_consume_next(intents, 0, &intent);
}
