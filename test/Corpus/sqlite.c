// Fills a database in memory, and then indexes, joins, groups and changes it.

#include <sqlite3.h>

#include <stdio.h>

static const char work[] =
    "CREATE TABLE shelf(id INTEGER PRIMARY KEY, label TEXT);"
    "CREATE TABLE part(id INTEGER PRIMARY KEY, shelf INT, name TEXT, weight REAL);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)"
    "  INSERT INTO part SELECT i, i * 7919 % 50, printf('part %x', i * 40503), i / 8.0 FROM n;"
    "INSERT INTO shelf SELECT DISTINCT shelf, 'shelf ' || shelf FROM part;"
    "CREATE INDEX by_name ON part(name);"
    "SELECT label, count(*), sum(weight) FROM part JOIN shelf ON shelf.id = shelf"
    "  GROUP BY label ORDER BY 3 DESC LIMIT 3;"
    "UPDATE part SET name = upper(name), weight = weight * 2 WHERE name LIKE '%a%3%';"
    "DELETE FROM part WHERE shelf IN (SELECT id FROM shelf WHERE id % 3 = 0);"
    "SELECT name, rank() OVER (PARTITION BY shelf ORDER BY weight) FROM part ORDER BY 1 LIMIT 3;"
    "PRAGMA integrity_check;";

static int show(void *unused, int count, char **values, char **names) {
  for (int i = 0; i < count; i++)
    printf("%s%c", values[i], i + 1 < count ? '|' : '\n');
  return 0;
}

int main(void) {
  sqlite3 *database;
  if (sqlite3_open(":memory:", &database) || sqlite3_exec(database, work, show, NULL, NULL))
    return puts(sqlite3_errmsg(database)), 1;
  return sqlite3_close(database);
}
