// Runs a script with calls, tables, strings, closures, coroutines and errors.

#include <lauxlib.h>
#include <lualib.h>

#include <stdio.h>

static const char script[] =
    "local function steps(n) if n < 3 then return n end return steps(n - 1) + steps(n - 3) end\n"
    "print(steps(27))\n"
    "local seed, list = 1, {}\n"
    "for i = 1, 3000 do seed = (seed * 1103515245 + 12345) & 0xffffff; list[i] = seed end\n"
    "table.sort(list, function(a, b) return a > b end)\n"
    "print(list[1], list[1500])\n"
    "local counts, text = {}, table.concat(list, ' ')\n"
    "for run in text:gmatch('(%d%d)%d*') do counts[run] = (counts[run] or 0) + 1 end\n"
    "print(counts['12'], #text:gsub('[13]+', string.reverse))\n"
    "local function tree(d) return d == 0 and {} or {tree(d - 1), tree(d - 1)} end\n"
    "local function size(t) return t[1] and 1 + size(t[1]) + size(t[2]) or 1 end\n"
    "local nodes = 0\n"
    "for _ = 1, 8 do nodes = nodes + size(tree(9)) end\n"
    "local next_square = coroutine.wrap(function()\n"
    "  for i = 1, math.huge do coroutine.yield(i * i / 4) end end)\n"
    "local sum = 0\n"
    "for _ = 1, 2000 do sum = sum + next_square() end\n"
    "for i = 1, 200 do sum = sum + load('local a, b = ... return a * ' .. i .. ' - b')(3, 4) end\n"
    "print(nodes, sum, pcall(error, 'stop'))\n";

int main(void) {
  lua_State *state = luaL_newstate();
  luaL_openlibs(state);
  if (luaL_dostring(state, script))
    return puts(lua_tostring(state, -1)), 1;
  lua_close(state);
}
