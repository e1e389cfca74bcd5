# A theatre's management minutes. sample/README.md explains the notation.
form: minutes
days_apart: "7"
facts:
  place: Larkgate Playhouse|Orrery Theatre|Quillon Street Theatre
  year: 1961|1974|1956
  play: Winterglass; Saltmarsh; Foxfire|Lanternfall; Driftwood; Nightjar|Thistledown; Undertow; Candlemas
  hall: Drill; Guild; Temperance|Temperance; Drill; Guild|Guild; Temperance; Drill
title: Minutes of the management board of the $place
questions:
  forward-chain:
    ask: Which firm insures the mechanical dragon of the $place?
    clues:
      - Agreed that «the mechanical dragon goes on permanent loan to the <Puppet|Carnival|Toy> Museum», which must cover it.
      - We are told that «the <Puppet|Carnival|Toy> Museum's exhibits come under the <county|university|harbour> policy», loans included.
      - It was noted that «the <county|university|harbour> policy is written by <Bastion|Keystone|Meridew> Mutual».
    decoys: ["The firm that insures the mechanical stage lift is Pellam Assurance."]
    answer: <Bastion|Keystone|Meridew> Mutual insures the dragon.
    trap: Pellam Assurance is the firm.
  intersection:
    ask: Which hall satisfies the needs of the $place for its youth company?
    clues:
      - The youth company needs a hall that is free on Saturdays and has level access.
      - Enquiries show that «the $hall1 and $hall2 halls are free on Saturdays». The $hall3 Hall has a standing dance.
      - The surveyor found «level access at the $hall1 and $hall3 halls», and a long stair at the other.
    decoys: ["The youth company likes the piano in the $hall2 Hall."]
    answer: Only the $hall1 Hall satisfies both needs.
  comparison:
    ask: Which made more profit for the $place, $play1 or $play2, and by how much?
    clues:
      - The books are closed on «$play1, which took <5,200|7,400|3,900> crowns and cost <4,000|6,500|2,100>».
      - Final figures show that «$play2 brought in <3,800|5,100|4,600> crowns against costs of <2,100|3,000|3,500>».
    decoys: ["$play3 made more profit at the bar than $play1 or $play2."]
    answer: <$play2|$play2|$play1> made <500|1,200|700> crowns more profit.
  temporal:
    ask: Which came last to the $place, the revolve, the balcony or the safety curtain?
    clues:
      - For the jubilee booklet, the archivist has established that «the balcony was added in <1924|1931|1912>».
      - A retired flyman recalls that «the revolve arrived six years after the safety curtain».
      - The maker's plate shows that «the safety curtain was hung in <1921|1922|1909>».
    decoys: ["The balcony was the last part of the house to be recarpeted."]
    answer: The <revolve|balcony|revolve> came last, in <1927|1931|1915>.
  causal:
    ask: Why was the gala at the $place so poorly attended?
    clues:
      - Too late to mend, it was seen that «the gala posters give the wrong <month|date|week>».
      - The bus company gave notice that «evening buses are withdrawn» from our side of town, where few patrons have cars.
      - The gala was poorly attended, with <61|84|47> seats sold. Patrons who were asked gave two reasons, the printing error and the journey, both already minuted.
    decoys: ["The treasurer predicts that the gala will be poorly attended because of television."]
    answer: Patrons were misinformed and lacked transport.
    trap: Television was the cause.
  abductive:
    ask: What best explains the knocking heard under the stage of the $place?
    clues:
      - The builder advises that knocking from loose boards follows footsteps, from the railway follows the timetable, and from steam pipes follows the lighting of the boiler.
      - The caretaker has heard «the noise when the building is empty», and during the rail strike.
      - The stage manager observed that «the noise stopped while the boiler was out» for repair.
    decoys: ["The chorus holds that the knocking under the stage is a ghost."]
    answer: The steam pipes explain the knocking under the stage.
    trap: It is a ghost.
  counterfactual:
    ask: Had the $place cancelled its schools tour, would it still have qualified for the civic grant?
    clues:
      - The council's terms are that «the civic grant requires <200|180|240> performances» in the year.
      - The return for the grant year shows «<214|191|252> performances in all», touring included.
      - An appendix to that return credits «the schools tour with <30|25|20> performances».
    decoys: ["The schools tour qualified for a reduced rate on the railway."]
    answer: It would have missed the grant, with <184|166|232> performances.
general_knowledge:
  - geometry: temporal
    ask: Which was invented earlier, the phonograph or the daguerreotype photograph, and in which years?
    clues: ["The property master objects that «the phonograph was invented in 1877», too late for the play.", "For the foyer display it was checked that «the daguerreotype appeared in 1839»."]
    answer: The daguerreotype is the earlier.
  - geometry: counterfactual
    ask: If bronze were made with zinc in place of the tin, which alloy would it be?
    clues: ["The sculptor of the foyer bust says that «bronze is copper and tin».", "The maker of the handrails says that «brass is an alloy of copper and zinc»."]
    answer: The alloy would be brass.
  - geometry: forward-chain
    ask: What is the SI unit of the quantity measured by an ammeter?
    clues: ["The electrician explained that «an ammeter measures current».", "Asked about his estimate, the electrician said that «the unit of current is the ampere»."]
    answer: The SI unit is the ampere.
routine:
  - Apologies were received from the (treasurer/vice-chair/council's nominee/wardrobe mistress/musical director), who is (unwell/abroad/at a rehearsal/on jury service).
  - The week's house averaged 38..92 per cent, (helped by a coach party/despite the weather/with a thin matinee/much as forecast).
  - The (wardrobe/workshop/box office/bar/lighting crew) asked for (a new kettle/more shelving/an extra pair of hands/a second telephone), and this was (approved/declined/left to the manager).
  - The reading panel has considered 2..11 scripts and (liked none/recommends a farce/is divided over a verse drama/wants more time).
  - A patron has written about (draughts in the stalls/the price of ices/late starts/strong language/a tall hat). The (chair/manager/secretary) will reply.
  - The (foyer/green room/scene dock/upper corridor/canopy) needs (repainting/a new lock/clearing/rewiring), at an estimated 15..190 crowns.
  - Rehearsals for the (comedy/thriller/revue/classic revival) are (going well/behind/hampered by colds/said to be lively).
  - The Friends raised 12..95 crowns by (a raffle/a coffee morning/a jumble sale/a costume parade) and were thanked.
  - The (evening paper/county weekly/student magazine) gave (a warm/a cool/a muddled/a very short) notice, (which was circulated/to which no answer will be made).
  - Auditions drew 8..60 applicants, of whom (a handful/several/very few) (will be seen again/can sing/are free in time).
  - The fire officer (called/made his round) and asked that (a gangway be cleared/the buckets be filled/an exit lamp be replaced). (This has been done/The manager has it in hand).
  - A request to hire the house for (a prize day/a brass band/a lecture/a dancing display) was (accepted/turned down/held over).
  - Sales of (programmes/chocolates/season tickets/interval coffee) are (up/down) by 2..14 per cent.
  - Lost property now includes 2..9 (umbrellas/odd gloves/pairs of spectacles/scarves), which will (go to charity/be offered to wardrobe).
