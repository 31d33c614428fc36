/* The rows of `summary` and `pairing` while they are worked out, for the files of db/. */
#ifndef DB_TABLES_SUMMARY_SUMS_H
#define DB_TABLES_SUMMARY_SUMS_H

#include "base/stats/estimate.h"
#include "db/sqlite/sql.h"
#include "db/tables/games.h"

struct sums {
    int64_t version_id;
    struct moments scores;
    int64_t score_sum, wins, draws, losses, crashed, timeout, invalid;
    cJSON *penalties, *measures;
    double think_sum_us, place_sum;
    int64_t think_worst_us;
};

struct sums sums_empty(int64_t version_id);
void sums_add_player(struct sums *sums, const struct game_record *record, int seat);
/* Frees the sums. The analysis stays, since a page may show an outdated one. */
void sums_write(struct db *db, int64_t tournament_id, int round, struct sums *sums);

/* Reads the SEAT_COLUMNS of a result from `first` on: version_id, score, rank, status, penalties,
 * measures, think_mean_us and think_worst_us. The caller deletes the two objects. */
struct seat_record sums_read_seat(sqlite3_stmt *row, int first);
enum { SEAT_COLUMNS = 8 };

/* From the side of the lower id. */
struct pairing_sums {
    int64_t wins, draws, losses, score_margin, lead_squares;
};

struct pairing_sums pairing_of_seats(const struct seat_record *first,
                                     const struct seat_record *second);
/* Adds them to the stored row. */
void pairing_write(struct db *db, int64_t tournament_id, int round, int64_t first_id,
                   int64_t second_id, const struct pairing_sums *sums);

#endif
