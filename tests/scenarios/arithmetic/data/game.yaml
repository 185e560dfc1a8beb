id: org.example.arithmetic
title: "Sums"
start: { room: school, player: ada }
