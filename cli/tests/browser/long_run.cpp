// Writes hour.fgvc, which has an hour of a fighter, a player who dies each minute, and notes.
#include "../../../benches/brawl.hpp"
#include "../../../benches/course.hpp"

#include <fstream>
#include <string>
#include <vector>

int main() {
    const char *markup = "</script><img src=x onerror=alert(1)>";
    fgv_playtest_config config = forgive::Playtest::defaults();
    config.object_capacity = 8 << 20;
    forgive::Playtest playtest(config);
    Brawler brawler(1);
    brawler.intents.join_playtest(playtest, "fighter");
    brawler.intents.name_action(0, "Ability.Attack.Melee.Light");
    brawler.intents.name_action(1, "Ability.Attack.Melee.Heavy");
    brawler.intents.name_action(2, markup);
    const auto ticks = course();
    for (int64_t minute = 0; minute < 60; ++minute) {
        forgive::Jump jump;
        jump.join_playtest(playtest, "player");
        playtest.note(minute == 1 ? markup : ("room " + std::to_string(minute)).c_str());
        for (int64_t tick = 0; tick < 3600; ++tick) {
            brawler.step(minute * 3600 + tick);
            jump.step(ticks[static_cast<size_t>(tick % 64)], tick);
            if (minute % 20 == 5 && tick == 900)
                playtest.note_press("jump", "The pause menu took it.");
        }
    }
    std::vector<char> file;
    const auto size = static_cast<std::streamsize>(playtest.save_capture(file).size());
    std::ofstream("hour.fgvc", std::ios::binary).write(file.data(), size);
    return brawler.intents.error() && playtest.error() ? 0 : 1;
}
