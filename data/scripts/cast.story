# The characters, state and items that both rooms share.

character mira "Mira":
    gender female

character osman "Osman":
    gender male

character pasha "Pasha":
    gender male

var arrived = false
var fountain_searched = false
var pasha_fed = false
var coins: 0..9 = 0

item simit "sesame ring":
    on look:
        "Mostly sesame. The rest is hole."
    on use:
        "Tempting, but I never eat a potential bribe."

item ticket "ticket":
    on look:
        "One way. Punched by beak."
