id: GAME_ID   # names the folder of players' saves: keep it once the game is out
title: "The Locked Study"
size: [1280, 720]
start: { room: study, player: sam }
