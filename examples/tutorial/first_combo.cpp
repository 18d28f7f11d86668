#include <cstdio>
#include <forgive.hpp>
#include <fstream>
#include <sstream>

int main() {
    std::stringstream rules;
    rules << std::ifstream("combo.toml").rdbuf();
    forgive::Intents intents;
    if (const auto status = intents.load_rules(rules.str()); !status) {
        std::puts(status.message());
        return 1;
    }

    const uint32_t punch = intents.find_buttons("punch");
    for (int tick = 0; tick < 60; ++tick) {
        const bool is_down = tick == 1 || tick == 5 || tick == 31 || tick == 40;
        intents.feed({is_down ? punch : 0}, tick);
        if (const auto intent = intents.try_consume_next(tick))
            std::printf("tick %d: %s\n", tick, intents.get_action_name(intent->action).c_str());
    }
    if (const auto why = intents.explain(intents.find_action("jab")))
        std::puts(intents.describe(*why).c_str());
}
