"""Text that the compressor may refer to, which keeps links short.

Each dictionary is part of a version of the link, so not one byte may change. They hold no defaults: a link still has
every value. Deflate counts back from a dictionary's end, so a later one reads all that an earlier one packed.
"""

from pathlib import Path

DICTIONARY = (
    b'"names":["person","openings":{"lines":{"script":["lesson":true,"section":"compare","experiment","claims","pl'
    b'ay","variants":[{"name":"baseline":{"record":{"format":"playbench-record","version":1,"seats":["person","ind'
    b'ex":0,"moves":[0,"position":0,"viewer":null}same_square cheerer entering stones random turn "camper:points=2'
    b'","climber:tier=3","gambler","saboteur","plodder","flusher:dump_from=5","solver","search:budget=300",{"game"'
    b':"worrywart","rules_version":1,"params":{"turns":30,"protagonist_cards":13,"villain_cards":13,"villains":3,"'
    b'mercy":0,"merge_chance":0.25,"settle_chance":0.5,"reopen_chance":0.2},"bots":["narrator"],"games":50000,"see'
    b'd":0,"tab":"simulate"}{"game":"stressor","rules_version":1,"params":{"multiplier":2.0,"starting_hand":2,"car'
    b'ry_over":1,"players":4,"nights":7,"turns":4,"good_suits":1,"ace_value":1,"face_value":10,"focus_counts":fals'
    b'e,"bust_ends_attempt":false,"rotate_first_player":false,"tired_bonus":0,"turn_draw":1},"bots":["eager:min_he'
    b'art=1,from_turn=1"],"games":20000,"seed":0,"tab":"simulate"}{"game":"vesuvio","rules_version":1,"params":{"e'
    b'ruption_threshold":20,"action_points":4,"players":4,"lava_timing":"round","tier_lengths":"12,12,10","slopes"'
    b':"3-22:2,14-33:4","rifts":5,"mines_1":10,"mines_2":5,"mines_4":5,"green":"7x0,7x1,1x3","orange":"1x0,5x1,6x2'
    b',3x3","red":"8x4,6x5,1x15","rift_cost":3,"equipment":true,"cheer":true,"hinder":true,"rift_charged":"leaving'
    b'","cheer_range":"any","bright_suit":"cheered","big_pockets":"game","two_mine_choice":false,"eruption_counts"'
    b':"value","draft":"pick","mine_uses":0,"lava_speed_cap":0,"max_rounds":60,"handicap":"none","handicap_seat":1'
    b'},"bots":["prospector"],"games":10000,"seed":0,"tab":"simulate"}'
)
# From version 3: the templates, the gallery's rules and the settings, as they were in 0.3.0.
DICTIONARY_3 = Path(__file__).with_name("link_dictionary_3.txt").read_bytes() + DICTIONARY
