// __NAME__, a Code Royale bot: mines, a knight barracks, then towers.
// This file can be submitted to CodinGame as it is. Print your notes to std::cerr.
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// 1 to 3 are Wood 3 to Wood 1, and 4 is Bronze and up. The input does not tell, and building what
// the league lacks loses the game. sensei passes the league; on CodinGame, set it here.
constexpr int DEFAULT_LEAGUE = 4;
constexpr int WANTED_INCOME = 5, WANTED_TOWERS = 3, KNIGHTS_COST = 80;

enum { NONE = -1, MINE, TOWER, BARRACKS }; // structures
enum { QUEEN = -1, KNIGHT, ARCHER, GIANT };
enum { ME, ENEMY };

struct Site {
    int id, x, y, radius;
    int gold, max_rate; // -1 out of sight
    int structure, owner;
    int param1; // a mine's rate, a tower's HP, or the turns until a barracks is idle
    int param2; // a tower's range, or the type that a barracks trains

    bool is_my(int kind) const
    {
        return owner == ME && structure == kind;
    }
};

struct Unit {
    int x, y, owner, type, hp;
};

struct Game {
    int league, gold, touched_site;
    bool is_arena; // on CodinGame or with --set rules=arena: 250 turns, and knights of 25 HP
    std::vector<Site> sites;
    std::vector<Unit> units;
    Unit queen;
};

static void read_map(Game &game)
{
    size_t count = 0;
    std::cin >> count;
    game.sites.resize(count);
    for (Site &site : game.sites)
        std::cin >> site.id >> site.x >> site.y >> site.radius;
}

static bool read_turn(Game &game)
{
    std::cin >> game.gold >> game.touched_site;
    for (Site &site : game.sites)
        std::cin >> site.id >> site.gold >> site.max_rate >> site.structure >> site.owner
            >> site.param1 >> site.param2;
    size_t count = 0;
    std::cin >> count;
    game.units.resize(count);
    for (Unit &unit : game.units) {
        std::cin >> unit.x >> unit.y >> unit.owner >> unit.type >> unit.hp;
        if (unit.owner == ME && unit.type == QUEEN)
            game.queen = unit;
    }
    return !std::cin.fail();
}

// Told to build on a far site, the queen walks there.
static std::string build_on_nearest(const Unit &queen, const std::vector<Site> &sites,
                                    const std::string &building)
{
    std::string command = "WAIT";
    double least = INFINITY;
    for (const Site &site : sites) {
        double distance = std::hypot(site.x - queen.x, site.y - queen.y) - site.radius;
        if (distance < least) {
            least = distance;
            command = "BUILD " + std::to_string(site.id) + " " + building;
        }
    }
    return command;
}

static std::string command_queen(const Game &game)
{
    std::vector<Site> free_sites, mine_sites, towers;
    int income = 0;
    bool has_barracks = false;
    for (const Site &site : game.sites) {
        if (site.structure == NONE)
            free_sites.push_back(site);
        if (site.is_my(MINE) ? site.param1 < site.max_rate : site.structure == NONE && site.gold)
            mine_sites.push_back(site);
        if (site.is_my(TOWER))
            towers.push_back(site);
        income += site.is_my(MINE) ? site.param1 : 0;
        has_barracks |= site.is_my(BARRACKS);
    }

    if (game.league >= 3 && income < WANTED_INCOME && !mine_sites.empty())
        return build_on_nearest(game.queen, mine_sites, "MINE");
    if (!has_barracks)
        return build_on_nearest(game.queen, free_sites, "BARRACKS-KNIGHT");
    if (game.league < 2)
        return "WAIT";
    return build_on_nearest(game.queen, towers.size() < WANTED_TOWERS ? free_sites : towers,
                            "TOWER");
}

// A space after the last word would lose the game.
static std::string command_training(const Game &game)
{
    for (const Site &site : game.sites)
        if (site.is_my(BARRACKS) && site.param1 == 0 && game.gold >= KNIGHTS_COST)
            return "TRAIN " + std::to_string(site.id);
    return "TRAIN";
}

int main()
{
    Game game{};
    const char *league = std::getenv("SENSEI_LEAGUE");
    game.league = league ? std::atoi(league) : DEFAULT_LEAGUE;
    const char *rules = std::getenv("SENSEI_RULES");
    game.is_arena = !rules || std::string(rules) == "arena";
    read_map(game);
    while (read_turn(game)) // std::endl flushes, without which no answer would arrive
        std::cout << command_queen(game) << '\n' << command_training(game) << std::endl;
}
