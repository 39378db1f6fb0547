#!lua
-- A full Redis refuses a script that lacks the flag allow-oom, so this one need only be run.
return 1
