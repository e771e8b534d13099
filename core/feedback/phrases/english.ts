import { HELD_OUT } from "./english-held-out.ts";
import { list, type Phrasebook, phrasebookOf, type Wording } from "./wording.ts";

const TRAIN: Wording = {
  stances: {
    pacing_slow: list(`This one really dragged | So many pages and hardly anything happens |
      I kept waiting for the story to move | The part with {} goes on forever |
      It takes ages for {} to get anywhere | Could have been half as long`),
    pacing_rushed: list(`Everything happens much too fast here | That felt rushed |
      One event after another and no time to take any of it in | The part with {} was over before it could land |
      I wanted to stay with {} longer instead of racing ahead`),
    pacing_unhurried: list(`I like that it takes its time | A slow chapter, and all the better for it |
      Nice to just linger with {} for a while | Not much happens and I didn't mind at all |
      The unhurried stretch with {} was my favourite part`),
    pacing_brisk:
      list(`This one flew by | So much happens and not a page is wasted | Now the story is really moving |
      Love how fast things move once {} comes into it | The part with {} goes at a great clip`),
    lead_passive: list(`Nobody here ever decides anything | I wish someone would actually do something |
      I need {} to stop drifting and make a choice | Things just happen to {} and it's frustrating |
      Everyone just waits around for events to sort themselves out`),
    lead_overbearing:
      list(`All this taking charge is wearing me out | Everyone barges ahead without a second thought |
      I wish {} would stop forcing things for once | Too much of {} pushing the plot around`),
    lead_observant:
      list(`I like watching people get carried along by events | No heroics, just people taking things in, which suits me |
      I like {} best as an onlooker | It rings true that {} has so little say in any of it`),
    lead_decisive:
      list(`I respect it when people make a choice and act on it | Good to see someone take matters in hand |
      This is how I like {}, actually doing things | It is good to watch {} take the initiative |
      Characters who drive the plot, yes please`),
    women_sidelined:
      list(`The women get almost nothing to do here | I'd like a woman to get a say at some point |
      It's all men making the decisions and I'm bored of it | I miss having a woman at the centre of things`),
    women_overplayed:
      list(`The women's side of the story isn't holding me | I'd rather get back to what the men are up to |
      More time on the women's affairs than I wanted | I can't get invested in the women's storyline`),
    men_in_focus:
      list(`I enjoy the chapters that stay with the men | The men's side of the story is the one I'm here for |
      Keeping the focus on the men works well here | The dynamic between the men is what holds me`),
    women_in_charge:
      list(`The women carry this chapter and I love it | So good to see a woman steering things |
      The book is at its best when the women take over | More chapters where she gets to act, please`),
    lore_thin:
      list(`I could use more background on all this | I want to know more about how this world works |
      Hardly any sense of the place or its history | I wish we got more of the history behind {} |
      It all feels thin without some context`),
    lore_heavy:
      list(`Far too much background in one go | This read like a lecture | My eyes glazed over at all the explaining |
      I did not need this much history to follow {} | Less exposition and more of {}, please`),
    lore_light:
      list(`No lectures, just story, which is how I like it | Glad it doesn't stop to explain everything |
      Nice to follow {} without wading through background | Refreshingly light on exposition`),
    lore_rich: list(`I love all the background detail | The world feels so solid after this |
      I could read this kind of history all day | The detail around {} is fascinating |
      All that context makes {} far more interesting`),
    cast_stale: list(`The same few people yet again | We could really use some new faces |
      I could do with a break from {} | I'd like to follow someone other than {} for once`),
    cast_jumps:
      list(`I don't like being yanked over to different people | Just when I was settled, the cast changes |
      I wish it would stick with one set of characters | The sudden switch to {} threw me |
      I wasn't ready to jump over to {}`),
    cast_consistent:
      list(`Glad we're staying with the same people | It follows on so neatly from the last chapter |
      Happy that we're sticking with {} | I like that it keeps to {} and doesn't wander off`),
    cast_fresh: list(`The change of company is welcome | I like it when the cast gets shaken up |
      Switching over to {} freshened things up | Good call to turn to {} for a bit`),
    tension_flat:
      list(`Nothing feels at stake | It's all a bit too safe and calm | I need some danger to stay interested |
      I never once worried about {} | Somebody give {} a real problem`),
    tension_stressful: list(`That was too stressful for me | I read to relax and this was not relaxing |
      All this strife is exhausting | I wish {} could get a moment's peace | Too much turmoil around {} for my nerves`),
    tension_restful: list(`A calm chapter, just what I wanted | I like how quietly this is told |
      I like the stillness around {} | Such a peaceful stretch with {}`),
    tension_gripping:
      list(`I was on the edge of my seat | The tension here is superb | My heart was pounding through that |
      I was so nervous for {} that I could not stop | The trouble around {} had me gripped`),
    dialogue_scarce: list(`Walls of narration and barely a word spoken | I miss hearing people talk |
      I'd like to hear {} speak instead of being told about it | It needs more conversation to break it up`),
    dialogue_endless:
      list(`So much talking | The conversation just goes round and round | Less chat would be nice |
      I got tired of listening to {} | All that back and forth with {} wore me down`),
    narration_absorbing:
      list(`The narration is so absorbing that I didn't miss the talk | I like it when the narrator just tells the story |
      Hardly any chatter, and I sank right into it | The long passages about {} drew me right in`),
    dialogue_lively: list(`The dialogue is so well done | I could listen to these people talk all day |
      The exchanges here are so sharp | Every conversation with {} rings true | I love the way {} talks`),
    mood_bleak: list(`This is too gloomy for me | That left me miserable, and not in a good way |
      I could do with a bit of hope | I wish things weren't so grim for {} | Let {} have one good day, please`),
    mood_saccharine: list(`A bit too sweet for me | Everything is so pleasant that I don't believe it |
      I prefer it with more bite | It's all too rosy around {} for my taste`),
    mood_poignant: list(`Dark, and beautifully done | The sad chapters are the ones that stay with me |
      I love how sombre this gets | My heart aches for {} and I wouldn't change a word`),
    mood_warm: list(`There is real tenderness here | Such a warm chapter | I like how much heart this has |
      I like the affection around {} | The part with {} warmed my heart`),
  },
  remarks: {
    confusing: list(`I've lost track of who is who | I had to go back to work out what was going on |
      I'm a bit lost, honestly | A quick reminder of where we are would help | I can't work out how {} fits into this`),
    repetitive: list(`The last few chapters all feel the same | It's starting to get samey |
      I'm ready for something different | That's several in a row in the same vein`),
    want_next: list(`What a place to stop | I have to know what happens next | You can't end it there |
      I need to know what becomes of {} | Don't keep me waiting on {}`),
    good_payoff: list(`Glad that loose end got picked up | That was worth waiting for |
      I was hoping we'd hear more about {}, and we did | Good to see the business with {} followed up`),
    thread_dropped:
      list(`That earlier cliffhanger seems to have gone nowhere | Still waiting for that loose end to be picked up |
      It's as if the book forgot about {} | We never did get back to {}`),
    garbled: list(
      "This is gibberish | These are just words in a heap | Half of these sentences mean nothing | Is my copy corrupted",
    ),
    padded: list(
      "The same lines keep coming back | This is copied and pasted | I have read these very words before | Pure filler, said twice",
    ),
    disjointed: list(
      "One paragraph has nothing to do with the next | It jumps about from line to line | These scraps don't add up to a scene | The pages seem to be out of order",
    ),
    disconnected: list(
      "This doesn't pick up where we left off | What has this to do with the last chapter | That came out of nowhere | An abrupt change of subject",
    ),
  },
  sarcasm: list("Oh, wonderful | Wow, what a treat | Oh joy | Lucky me | Yeah, sure"),
  verdicts: [
    list("Not for me | Ugh | Weak chapter | Had to push myself through this one | Disappointing | Hmm, no"),
    list("Mixed feelings | It was all right | Fine, I suppose | Not the best, not the worst | So-so | Hmm"),
    list(
      `A strong chapter | Great chapter | Very well done | Oh, this was good | Excellent | Fine writing |
      This one held me | Beautifully written | I think highly of this one`,
    ),
  ],
  fulfilled: list(
    "Closer to what I asked for last time | That fixes my last complaint | I take back my last grumble",
  ),
  unfulfilled: list(
    "My last complaint still stands | No change since I last grumbled | What I said last time still goes",
  ),
  chatter:
    list(`I wonder where this is heading | I'll need to think this one over | I didn't expect it to go this way |
    I suspect that this will matter later | There is more here than anyone is saying | I marked a passage in this one |
    I'm not sure whose side I'm on | I may come back to this chapter | This changes how I see the earlier part |
    It says a lot about its time | I wonder how its first readers took this | I can't tell yet what the author intends |
    Things could go either way from here | I'd like to know how others read this scene |
    One line here has stayed with me | I had guessed some of this | I keep trying to picture {} |
    Making a note here about {} | I have a theory about {} but I'll keep it to myself |
    I'd like to hear what others make of {} | Still making up my mind about {} | I see {} a little differently now |
    I wonder what {} makes of all this | There is more to {} than I thought | I keep thinking about {} |
    I wonder how much {} knows`),
  firstChapter:
    list(`So that is how it begins | Too early to say where this is going | Not the opening that I expected |
    I'm still finding my way into the style | So this is where we meet {} | I expect we'll see more of {}`),
  lastChapter: list(
    "And that's all there is | So that is how it ends | Goodbye for now, {} | I'll be thinking about this ending",
  ),
  between: [". "],
  contrast: [". On the other hand: ", ". That said... ", ". Also: "],
  endings: { plain: [".", ".", ""], glad: [".", ".", "!", ""], sour: [".", ".", "...", ""] },
};

export const ENGLISH: Phrasebook = phrasebookOf(TRAIN, HELD_OUT);
