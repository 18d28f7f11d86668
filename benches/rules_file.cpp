// Measures the loading of rules files, and ticks with rules from a file and from code. It prints
// the tables of docs/performance.md.
#include "measure.hpp"

#include <forgive.hpp>

#include <random>
#include <string>

namespace {

constexpr const char *buttons[] = {"LP", "MP", "HP", "LK", "MK", "HK"};
constexpr const char *motions[] = {"",    "2",    "6",    "236",   "214",   "623",
                                   "421", "[4]6", "[2]8", "41236", "63214", "236236"};

std::string pattern(uint32_t action) {
    return motions[action / 6 % 12] + std::string(buttons[action % 6]);
}

std::string file(uint32_t actions) {
    std::string text = "buttons = ['LP', 'MP', 'HP', 'LK', 'MK', 'HK']\n"
                       "tags = ['air', 'stunned', 'menu']\n"
                       "[defaults]\n"
                       "dropped_by = ['menu']\n";
    for (uint32_t action = 0; action < actions; ++action)
        text += "\n[actions.move_" + std::to_string(action) + "]\npatterns = ['" + pattern(action) +
                "']\nwindow = '8f'\nblocked_by = ['air', 'stunned']\npriority = " +
                std::to_string(action % 3) + "\n";
    return text;
}

forgive::Intents from_code(uint32_t actions) {
    forgive::Intents intents;
    for (uint32_t bit = 0; bit < 6; ++bit)
        intents.name_buttons(buttons[bit], 1u << bit);
    fgv_action_config rules = intents.action_defaults();
    rules.window = 8, rules.blocked_by = 3, rules.dropped_by = 4;
    for (uint32_t action = 0; action < actions; ++action) {
        rules.priority = static_cast<int32_t>(action % 3);
        intents.define(action, rules);
        intents.bind(action, pattern(action).c_str());
    }
    return intents;
}

forgive::Intents from_file(uint32_t actions) {
    forgive::Intents intents;
    intents.load_rules(file(actions));
    return intents;
}

double microseconds_to_load(forgive::Intents intents, uint32_t actions) {
    const std::string text = file(actions);
    const double time = nanoseconds_each([&](uint32_t) { intents.load_rules(text); }, 1);
    require(intents.error().ok(), "the file was refused");
    return time / 1000;
}

double tick(forgive::Intents intents) {
    std::minstd_rand dice;
    forgive::InputSample sample;
    uint32_t made = 0;
    const double time = nanoseconds_each([&](uint32_t now) {
        if (dice() % 4 == 0)
            sample.down ^= dice() % 3 ? FGV_KEY_UP << dice() % 4 : 1u << dice() % 6;
        intents.feed(sample, now);
        made += intents.try_consume_next(now).has_value();
    });
    require(made > 0 && intents.error().ok(), "no move came out");
    return time;
}

} // namespace

int main(int argc, char **argv) {
    start_measuring(argc, argv);
    table("Loading a rules file",
          "| Actions | Bytes | First load, µs | For each action | Reload, µs |");
    for (const uint32_t count : {25u, 50u, 100u, 200u}) {
        const auto times = race({[&] { return microseconds_to_load(forgive::Intents(), count); },
                                 [&] { return microseconds_to_load(from_file(count), count); }});
        printf("| %u | %zu | %.0f | %.1f | %.0f |\n", count, file(count).size(), times[0],
               times[0] / count, times[1]);
    }

    require(from_file(200).get_config_checksum() == from_code(200).get_config_checksum(),
            "the rules differ");
    const auto times =
        race({[] { return tick(from_code(200)); }, [] { return tick(from_file(200)); }});
    table("A tick with 200 actions", "| Rules from code, ns | From a file, ns | Ratio |");
    printf("| %.1f | %.1f | %.2f |\n", times[0], times[1], times[1] / times[0]);
}
