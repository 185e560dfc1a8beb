background: images/note.png
size: [760, 540]
labels:
  heading: { at: [60, 40], size: [640, 70], text_size: 38, color: "#c8453b" }
  first: { at: [60, 130], size: [640, 115], text_size: 30, color: "#28356b", align: start }
  second: { at: [60, 255], size: [640, 115], text_size: 30, color: "#28356b", align: start }
  third: { at: [60, 380], size: [640, 115], text_size: 30, color: "#28356b", align: start }
