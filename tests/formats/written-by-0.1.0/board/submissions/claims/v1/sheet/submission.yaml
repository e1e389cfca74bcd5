name: sheet
team: "\xC9quipe \u8868"
